package hosts;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks a clone on macOS, Windows or Linux, and writes a report to send.
 *
 * <pre>java it/hosts/CheckClone.java [STEP...] [MAVEN OPTION...]</pre>
 *
 * To add a step, add a line to {@link #steps} and a method beside the others.
 */
public final class CheckClone {
    private static final String SYSTEM = System.getProperty("os.name");
    private static final boolean WINDOWS = SYSTEM.startsWith("Windows");
    private static final Duration LIMIT = Duration.ofMinutes(30);
    private static final int SHOWN_LINES = 40;
    private static final String INSTALL = "install";
    private static final String CALLS = "area 9.0, made 1, corners 30, path 7.5, EINVAL";
    private static final String ROUND_TRIP = "read back the same: true";
    private static final String ECHO = "echo: hello from Java";
    private static final String PARAMETER = "-Dnativeports.";
    private static final String OFFLINE = "--offline";

    /** The plugin's reasons for not fetching zig on a machine that lacks something. */
    private static final Pattern NO_ZIG =
            Pattern.compile("no build of it is pinned for \\S+|none of .* is on the PATH or in its usual place"
                    + "|NATIVEPORTS_CONDA_CLIENT is none");

    private final Path clone;
    private final Path work;
    private final List<String> mavenOptions;

    /** What the current step wants in the report. */
    private final List<String> notes = new ArrayList<>();

    private Path log;

    private CheckClone(Path clone, List<String> mavenOptions) {
        this.clone = clone;
        this.work = clone.resolve("target").resolve("check-clone");
        this.mavenOptions = mavenOptions;
        this.log = work.resolve("machine.log");
    }

    private List<Step> steps() {
        return List.of(
                new Step(INSTALL, "builds and installs the plugin and the command line", this::install),
                new Step("doctor", "lists the compilers, tools and libraries", this::doctor),
                new Step("own-code", "binds a folder of C, calls it, and builds again", this::ownCode),
                new Step("cmake", "builds that folder with CMake", this::cmake),
                new Step("libraries", "finds or installs zstd and SQLite, and calls them", this::libraries),
                new Step("portable", "carries both in a portable jar", this::portable),
                new Step("libuv", "runs a timer and an echo server", this::libuv),
                new Step("targets", "builds one jar for five platforms", this::targets),
                new Step("cli", "runs a Java file with the command line and its launcher", this::commandLine),
                new Step("gradle", "runs the libuv example with Gradle", this::gradle));
    }

    private void install() throws IOException, InterruptedException {
        maven(clone, "install", "-pl", "maven-plugin,cli", "-am", "-Dmaven.test.skip=true");
    }

    private void doctor() throws IOException, InterruptedException {
        maven(forThisMachine("doctor"), "nativeports:doctor")
                .lines()
                .dropWhile(line -> !line.contains(":doctor "))
                .skip(1)
                .takeWhile(line -> !line.startsWith("[INFO] -----"))
                .forEach(line -> notes.add(line.replaceFirst("^\\[INFO] ?", "")));
    }

    private void ownCode() throws IOException, InterruptedException {
        need(!usesMicrosoftsCompiler(), "Microsoft's compiler builds only code that has a build file");
        Path project = example("own-code", "own-code");
        expect(maven(project, "package", "exec:exec"), CALLS);
        expect(
                maven(project, "package", "-Dorg.slf4j.simpleLogger.log.dev.nativeports=debug"),
                "nothing has changed since the last build");
    }

    private void cmake() throws IOException, InterruptedException {
        expect(maven(withCmake("cmake"), "package", "exec:exec"), CALLS);
    }

    private void libraries() throws IOException, InterruptedException {
        expect(maven(forThisMachine("libraries"), "package", "exec:exec"), ROUND_TRIP);
    }

    private void portable() throws IOException, InterruptedException {
        expect(maven(forThisMachine("portable"), "package", "exec:exec", "-Dnativeports.portable=true"), ROUND_TRIP);
    }

    private void libuv() throws IOException, InterruptedException {
        expect(maven(libuvExample("libuv"), "package", "exec:exec"), ECHO);
    }

    /** The plugin knows best where a conda client may be, and for which machines zig is pinned. */
    private void targets() throws IOException, InterruptedException {
        try {
            expect(maven(example("everywhere", "targets"), "package", "exec:exec"), ROUND_TRIP);
        } catch (Stop stop) {
            Matcher lack = NO_ZIG.matcher(String.valueOf(stop.getMessage()));
            throw lack.find() ? new Stop(Outcome.SKIPPED, "zig is not on the PATH, and " + lack.group()) : stop;
        }
    }

    private void commandLine() throws IOException, InterruptedException {
        Path project = usesMicrosoftsCompiler() ? withCmake("cli") : example("own-code", "cli");
        Path tools = Files.createDirectories(work.resolve("my tools"));
        String launcher = WINDOWS ? "nativeports.cmd" : "nativeports";
        for (String name : List.of("nativeports.jar", launcher)) {
            Files.copy(
                    clone.resolve("cli/target").resolve(name), tools.resolve(name), StandardCopyOption.COPY_ATTRIBUTES);
        }
        List<String> arguments = new ArrayList<>(List.of("run", "--port", "folder:src/main/c;name=shapes"));
        options().stream()
                .filter(option -> option.startsWith(PARAMETER) || option.equals(OFFLINE))
                .map(CheckClone::inKebabCase)
                .forEach(arguments::add);
        arguments.add("src/main/java/example/Main.java");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        for (List<String> start : List.of(
                List.of(java, "-jar", tools.resolve("nativeports.jar").toString()),
                List.of(tools.resolve(launcher).toString()))) {
            expect(
                    run(
                            project,
                            Stream.concat(start.stream(), arguments.stream()).toList()),
                    CALLS);
        }
    }

    /** Its plugin is built only here, since that downloads Gradle's large API. */
    private void gradle() throws IOException, InterruptedException {
        need(program("gradle").isPresent(), "gradle is not on the PATH");
        Path project = libuvExample("gradle");
        maven(clone, "install", "-pl", "gradle-plugin,gradle-plugin/marker", "-Dmaven.test.skip=true");
        List<String> command = new ArrayList<>(List.of("gradle", "--no-daemon", "--console=plain", "run"));
        options().stream()
                .filter(option -> option.startsWith("-D") || option.equals(OFFLINE))
                .forEach(command::add);
        expect(run(project, command), ECHO);
    }

    private interface Action {
        void run() throws IOException, InterruptedException;
    }

    private record Step(String name, String purpose, Action action) {}

    private enum Outcome {
        PASSED,
        FAILED,
        SKIPPED
    }

    /** Ends a step that did not pass. */
    private static final class Stop extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final Outcome outcome;

        Stop(Outcome outcome, String reason) {
            super(reason);
            this.outcome = outcome;
        }
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path clone = Path.of("").toAbsolutePath();
        if (!Files.isRegularFile(clone.resolve("it/hosts/CheckClone.java"))) {
            refuse(clone + " is not the top of a clone. Go there, and run: java it/hosts/CheckClone.java");
        }
        CheckClone check = new CheckClone(
                clone, Stream.of(arguments).filter(word -> word.startsWith("-")).toList());
        List<String> named =
                Stream.of(arguments).filter(word -> !word.startsWith("-")).toList();
        for (String name : named) {
            if (check.steps().stream().noneMatch(step -> step.name().equals(name))) {
                refuse("There is no step '" + name + "'. Name none to run them all, or any of:"
                        + check.steps().stream()
                                .map(step -> "%n  %-10s %s".formatted(step.name(), step.purpose()))
                                .collect(Collectors.joining()));
            }
        }
        if (program("mvn").isEmpty()) {
            refuse("mvn is not on the PATH. Install Maven 3.8.7 or newer, and put its folder bin there.");
        }
        List<Step> chosen = check.steps().stream()
                .filter(step -> named.isEmpty() || named.contains(step.name()))
                .toList();
        System.exit(check.runAll(chosen) ? 0 : 1);
    }

    private static void refuse(String message) {
        System.err.println(message);
        System.exit(2);
    }

    /** Says whether none failed. */
    private boolean runAll(List<Step> steps) throws IOException, InterruptedException {
        delete(work);
        Files.createDirectories(work);
        List<String> report = new ArrayList<>(machine());
        List<Outcome> outcomes = new ArrayList<>();
        boolean installed = true;
        for (Step step : steps) {
            System.out.println(step.name() + ": " + step.purpose() + " ...");
            notes.clear();
            log = work.resolve(step.name() + ".log");
            long start = System.nanoTime();
            Outcome outcome = attempt(step, installed);
            installed &= !step.name().equals(INSTALL) || outcome == Outcome.PASSED;
            outcomes.add(outcome);
            long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
            report.add(String.format(Locale.ROOT, "%-8s%s (%d s): %s", outcome, step.name(), seconds, step.purpose()));
            notes.forEach(note -> report.add("        " + note));
        }
        report.add("");
        report.add(Stream.of(Outcome.values())
                .map(kind -> outcomes.stream().filter(kind::equals).count() + " "
                        + kind.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", ")));
        List<String> shown =
                report.stream().map(CheckClone::withoutPrivateParts).toList();
        Path file = Files.write(work.resolve("report.txt"), shown);
        System.out.println();
        shown.forEach(System.out::println);
        System.out.println();
        System.out.println("Please send " + file + ". Each step's whole log is beside it.");
        return !outcomes.contains(Outcome.FAILED);
    }

    private Outcome attempt(Step step, boolean installed) throws InterruptedException {
        try {
            need(installed, "the plugin could not be installed");
            step.action().run();
            return Outcome.PASSED;
        } catch (Stop stop) {
            notes.addAll(String.valueOf(stop.getMessage()).lines().toList());
            return stop.outcome;
        } catch (IOException e) {
            notes.add(e.toString());
            return Outcome.FAILED;
        }
    }

    private List<String> machine() throws InterruptedException {
        return List.of(
                "System: " + SYSTEM + " " + System.getProperty("os.version") + " " + System.getProperty("os.arch")
                        + ", " + System.getProperty("native.encoding"),
                "Java:   " + System.getProperty("java.vendor") + " " + System.getProperty("java.version"),
                "Maven:  " + firstLine("mvn", "-B", "--version"),
                "Commit: " + firstLine("git", "describe", "--always", "--dirty"),
                "");
    }

    private String firstLine(String... command) throws InterruptedException {
        try {
            return run(clone, List.of(command)).lines().findFirst().orElse("unknown");
        } catch (Stop | IOException e) {
            return "unknown";
        }
    }

    /** Hides the home folder, which has the user's name, and the credentials in addresses. */
    private static String withoutPrivateParts(String line) {
        String home = System.getProperty("user.home");
        return line.replaceAll(Pattern.quote(home) + "(?=[/\\\\])", "~")
                .replaceAll("(?<=://)[^/@\\s]+@", "***@")
                .replaceAll("\\e\\[[0-9;]*m", "")
                .stripTrailing();
    }

    /** Skips the step on a machine that lacks something for it. */
    private static void need(boolean met, String otherwise) {
        if (!met) {
            throw new Stop(Outcome.SKIPPED, otherwise);
        }
    }

    /** Fails unless a line has the text. The report gets that line, and where each library came from. */
    private void expect(String output, String text) {
        if (!output.contains(text)) {
            throw new Stop(Outcome.FAILED, "the output lacks '" + text + "':\n" + excerpt(output));
        }
        output.lines()
                .filter(line -> line.contains(text) || line.matches("(\\[INFO] )?\\S+ (\\S+|\\(.*\\)) from \\w+: .*"))
                .map(line -> line.replaceFirst("^\\[\\w+] ", ""))
                .filter(line -> !notes.contains(line))
                .forEach(notes::add);
    }

    /** A copy of one of {@code it/examples}. Its path has a space, as many on macOS and Windows have. */
    private Path example(String name, String step) throws IOException {
        Path from = clone.resolve("it/examples").resolve(name);
        Path copy = work.resolve("my projects").resolve(step);
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Stream.of("target", "build", ".gradle").map(from::resolve).noneMatch(file::startsWith)) {
                    Path target = copy.resolve(from.relativize(file));
                    Files.createDirectories(target.resolveSibling(""));
                    Files.copy(file, target);
                }
            }
        }
        return copy;
    }

    /** The example with zstd and SQLite, without its other platforms. */
    private Path forThisMachine(String step) throws IOException {
        Path project = example("everywhere", step);
        Path pom = project.resolve("pom.xml");
        Files.writeString(pom, Files.readString(pom).replaceFirst("<targets>.*</targets>", ""));
        return project;
    }

    /** The example with code of its own, and a build file for it. */
    private Path withCmake(String step) throws IOException {
        need(program("cmake").isPresent(), "cmake is not on the PATH");
        Path project = example("own-code", step);
        Files.writeString(project.resolve("src/main/c/CMakeLists.txt"), """
                cmake_minimum_required(VERSION 3.5)
                project(shapes C)
                set(CMAKE_WINDOWS_EXPORT_ALL_SYMBOLS ON)
                add_library(shapes shapes.c)
                """);
        return project;
    }

    private Path libuvExample(String step) throws IOException {
        need(SYSTEM.equals("Linux") || program("cmake").isPresent(), "cmake, which builds libuv, is not on the PATH");
        return example("libuv", step);
    }

    private static boolean usesMicrosoftsCompiler() {
        return WINDOWS && System.getenv("CXX") == null && program("cl").isPresent();
    }

    /** The user's options. Unless one names it, the cache is a new one, so that nothing is taken from an earlier run. */
    private List<String> options() {
        List<String> options = new ArrayList<>(mavenOptions);
        options.replaceAll(option -> option.equals("-o") ? OFFLINE : option);
        if (options.stream().noneMatch(option -> option.startsWith(PARAMETER + "cache="))) {
            options.add(PARAMETER + "cache=" + work.resolve("cache"));
        }
        return options;
    }

    /** A parameter as the command line spells it. */
    private static String inKebabCase(String option) {
        String[] parts = option.replace(PARAMETER, "--").split("=", 2);
        parts[0] = parts[0].replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
        return String.join("=", parts);
    }

    private String maven(Path folder, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("mvn", "-B", "--no-transfer-progress"));
        command.addAll(options());
        command.addAll(List.of(arguments));
        return run(folder, command);
    }

    /** Runs a program from the PATH, or by its whole path, and returns its output. It must succeed. */
    private String run(Path folder, List<String> command) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(command);
        program(words.get(0)).ifPresent(path -> words.set(0, path.toString()));
        Charset encoding = Charset.forName(System.getProperty("native.encoding"));
        String before = (Files.exists(log) ? new String(Files.readAllBytes(log), encoding) : "") + "> "
                + String.join(" ", words) + System.lineSeparator();
        Files.write(log, before.getBytes(encoding));
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        // The report names this JDK, so Maven, Gradle and the launcher must use it too.
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = builder.start();
        process.getOutputStream().close();
        boolean ended = process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS);
        if (!ended) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        String output = new String(Files.readAllBytes(log), encoding).substring(before.length());
        if (!ended || process.exitValue() != 0) {
            String how = ended ? " exited with " + process.exitValue() : " took over " + LIMIT.toMinutes() + " minutes";
            throw new Stop(Outcome.FAILED, command.get(0) + how + ":\n" + excerpt(output));
        }
        return output;
    }

    /** The last lines, without Maven's general advice. */
    private static String excerpt(String output) {
        List<String> lines = output.lines()
                .takeWhile(line -> !line.startsWith("[ERROR] To see the full stack trace"))
                .filter(line -> !line.matches("\\[\\w+] *(-*|-> \\[Help 1])"))
                .toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size()));
    }

    private static Optional<Path> program(String name) {
        String path = Optional.ofNullable(System.getenv("PATH")).orElse("");
        for (String folder : path.split(File.pathSeparator, -1)) {
            for (String ending : WINDOWS ? List.of(".exe", ".cmd", ".bat") : List.of("")) {
                try {
                    Path file = Path.of(folder.replace("\"", "")).resolve(name + ending);
                    if (Files.isRegularFile(file) && Files.isExecutable(file)) {
                        return Optional.of(file.toAbsolutePath());
                    }
                } catch (InvalidPathException e) {
                    // A shell passes over such a folder too.
                }
            }
        }
        return Optional.empty();
    }

    private static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    // Windows deletes no read-only file.
                    if (WINDOWS) {
                        file.toFile().setWritable(true);
                    }
                    Files.delete(file);
                }
            }
        }
    }
}
