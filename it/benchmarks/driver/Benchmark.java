package driver;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Builds the floor, plain JavaCPP and ours in turn, so that a change in the machine's load falls on all of them. */
public final class Benchmark {
    private final Options options;
    private final Workspace workspace;
    private final Results results = new Results();

    private Benchmark(Options options, Workspace workspace) {
        this.options = options;
        this.workspace = workspace;
    }

    /** The first two arguments are the benchmarks' folder and an empty one. */
    public static void main(String[] arguments) throws InterruptedException {
        List<String> given = List.of(arguments).subList(2, arguments.length);
        if (given.contains("--help")) {
            System.out.println(Options.HELP);
            return;
        }
        try {
            Options options = Options.parse(given);
            Workspace workspace =
                    new Workspace(Path.of(arguments[0]), Path.of(arguments[1], "projects"), options.mavenArguments());
            Benchmark benchmark = new Benchmark(options, workspace);
            try {
                benchmark.run();
            } finally {
                // A late failure should not lose minutes of measurements.
                System.out.println(benchmark.results.markdown(options));
            }
        } catch (IllegalStateException | IOException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    private void run() throws IOException, InterruptedException {
        if (options.cases().contains("targets")) {
            targets();
        }
        if (options.cases().equals(List.of("targets"))) {
            return;
        }
        prepare();
        // The other cases start from what a first build leaves.
        builds(
                "cold",
                options.cases().contains("cold") ? options.runs() : 1,
                options.cases().contains("cold") ? options.plainRuns() : Math.min(1, options.plainRuns()));
        if (options.cases().contains("warm")) {
            // Plain JavaCPP has no cache, so its cold builds are this case too.
            builds("warm", options.runs(), 0);
        }
        if (options.cases().contains("unchanged")) {
            builds("unchanged", options.runs(), options.plainRuns());
        }
        if (options.cases().contains("restore")) {
            restores();
        }
        if (options.cases().contains("call")) {
            for (String library : options.libraries()) {
                calls(library);
            }
        }
    }

    /** The first build downloads zig and the libraries, and zig builds its run-time libraries. That takes minutes, and is done once. */
    private void targets() throws IOException, InterruptedException {
        workspace.maven("floor", "package");
        results.add(
                "first",
                Workspace.EXAMPLE,
                workspace.maven(Workspace.EXAMPLE, "package").seconds());
        for (String bucket : List.of("bindings-v2", "javacpp-v1", "linker-v1", "portable-v1")) {
            Workspace.delete(workspace.path("cache/" + Workspace.EXAMPLE + "/" + bucket));
        }
        build("bind", Workspace.EXAMPLE);
        for (String kind : List.of("warm", "unchanged")) {
            for (int round = 0; round < options.runs(); round++) {
                build(kind, "floor");
                build(kind, Workspace.EXAMPLE);
            }
        }
    }

    /** Fetches everything, so that the timed builds can be offline. */
    private void prepare() throws IOException, InterruptedException {
        System.err.println("preparing");
        if (options.libraries().contains("nccl")) {
            workspace.provideNccl();
        }
        workspace.maven(
                "plain/hiredis",
                "package",
                "-Dmaven.main.skip",
                "-Djavacpp.skip",
                "-Djavacpp.parser.skip",
                "-Djavacpp.compiler.skip");
        workspace.maven("ours/hiredis", "validate");
        if (options.cases().contains("call")) {
            workspace.maven(
                    "calls",
                    "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
                    "-Dmdep.outputFile=classpath");
        }
    }

    private void builds(String kind, int runs, int plainRuns) throws IOException, InterruptedException {
        for (int round = 0; round < Math.max(runs, plainRuns); round++) {
            if (round < runs && !kind.equals("cold")) {
                build(kind, "floor");
            }
            for (String library : options.libraries()) {
                if (round < plainRuns) {
                    build(kind, "plain/" + library);
                }
                if (round < runs) {
                    build(kind, "ours/" + library);
                    if (!kind.equals("cold") && options.cases().contains("limits")) {
                        skipped(kind, "ours/" + library);
                    }
                }
            }
        }
    }

    private void build(String kind, String project) throws IOException, InterruptedException {
        Path target = workspace.path(project + "/target");
        if (!kind.equals("unchanged")) {
            Workspace.delete(target);
        } else if (!Files.exists(target)) {
            workspace.maven(project, "-o", "package");
        }
        if (kind.equals("cold")) {
            Workspace.delete(workspace.path("cache/" + project));
        }
        Workspace.Cost cost = workspace.maven(project, "-o", "package");
        results.add(kind, project, cost.seconds());
        results.add("memory", project, cost.megabytes());
        results.add(kind + " cores", project, cost.processorSeconds() / cost.seconds());
    }

    /** What Maven alone takes for the same jar: the bindings are in place already, and the plugin is loaded and does nothing. */
    private void skipped(String kind, String project) throws IOException, InterruptedException {
        if (kind.equals("warm")) {
            String jar = project.replaceFirst(".*/", "") + "-1.jar";
            for (String made : List.of(jar, "classes/app", "maven-archiver", "maven-status/maven-compiler-plugin")) {
                Workspace.delete(workspace.path(project + "/target/" + made));
            }
        }
        results.add(
                kind + " skipped",
                project,
                workspace.maven(project, "-o", "package", "-Dnativeports.skip").seconds());
    }

    /** An empty local cache and a warm remote one. Neither side is offline, since that would turn the remote off. */
    private void restores() throws IOException, InterruptedException {
        try (Repository remote = new Repository()) {
            for (String library : options.libraries()) {
                workspace.maven("ours/" + library, "package", remote.argument(), "-Dnativeports.binaryCachePush");
            }
            for (int round = 0; round < options.runs(); round++) {
                restore("floor", remote);
                for (String library : options.libraries()) {
                    restore("ours/" + library, remote);
                    if (!Files.readString(workspace.path("log")).contains("restored " + library + " (bindings)")) {
                        throw new IllegalStateException(library + " was not restored from the binary cache");
                    }
                }
            }
        }
    }

    private void restore(String project, Repository remote) throws IOException, InterruptedException {
        Workspace.delete(workspace.path(project + "/target"));
        Workspace.delete(workspace.path("cache/" + project));
        results.add(
                "restore",
                project,
                workspace.maven(project, "package", remote.argument()).seconds());
    }

    private void calls(String library) throws IOException, InterruptedException {
        String type = Character.toUpperCase(library.charAt(0)) + library.substring(1) + "Call";
        String classes = workspace.path("calls/" + library).toString();
        String common = classes
                + File.pathSeparator
                + Files.readString(workspace.path("calls/classpath")).strip();
        workspace.jdk(
                library,
                "javac",
                "-d",
                classes,
                "-processor",
                "org.openjdk.jmh.generators.BenchmarkProcessor",
                "-cp",
                String.join(File.pathSeparator, common, jar("plain", library), jar("ours", library)),
                "calls/" + type + ".java");
        for (int round = 0; round < options.runs(); round++) {
            for (String side : List.of("plain", "ours")) {
                workspace.jdk(
                        library,
                        "java",
                        "-Duser.language=en",
                        "-Duser.country=US",
                        "-Dorg.bytedeco.javacpp.cachedir=" + workspace.path("extracted"),
                        "-cp",
                        common + File.pathSeparator + jar(side, library),
                        "org.openjdk.jmh.Main",
                        "(?i)" + type + "." + side + ".call",
                        "-f=1",
                        "-wi=3",
                        "-w=200ms",
                        "-i=5",
                        "-r=200ms",
                        "-bm=avgt",
                        "-tu=ns",
                        "-foe=true",
                        "-rf=csv",
                        "-rff=call.csv");
                String score =
                        Files.readAllLines(workspace.path("call.csv")).get(1).split(",", -1)[4];
                results.add("call", side + "/" + library, Double.parseDouble(score));
            }
        }
    }

    private String jar(String side, String library) {
        return workspace
                .path(side + "/" + library + "/target/" + library + "-1.jar")
                .toString();
    }
}
