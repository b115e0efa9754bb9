package benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Times resolution in real Maven with a 256 MB heap. After {@code mvn install}:
 *
 * <pre>java it/benchmarks/Resolution.java FOLDER [RUNS [MAVEN OPTION...]]</pre>
 *
 * FOLDER holds vcpkg-corpus.tar.gz and real-plans.json. Cases take turns, and each figure is a median. The exit status
 * is 1 if a target is missed.
 */
public final class Resolution {
    private static final String GOAL = "dev.nativeports:nativeports-maven-plugin:0.1.0-SNAPSHOT:";
    private static final String POM = "<project><modelVersion>4.0.0</modelVersion><groupId>benchmark</groupId>"
            + "<artifactId>empty</artifactId><version>1</version></project>";

    private final Path scratch = Files.createTempDirectory("nativeports-benchmark");
    private final Map<String, List<String>> cases = new LinkedHashMap<>();
    private final List<String> options;
    private boolean missed;

    private Resolution(List<String> options) throws IOException {
        this.options = options;
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments.length == 0) {
            System.err.println("usage: java it/benchmarks/Resolution.java FOLDER [RUNS [MAVEN OPTION...]]");
            System.exit(2);
        }
        Resolution benchmark = new Resolution(Stream.of(arguments).skip(2).toList());
        try {
            benchmark.prepare(Path.of(arguments[0]).toAbsolutePath());
            benchmark.report(benchmark.measure(arguments.length > 1 ? Integer.parseInt(arguments[1]) : 7));
        } finally {
            new ProcessBuilder("rm", "-rf", benchmark.scratch.toString())
                    .start()
                    .waitFor();
        }
        System.exit(benchmark.missed ? 1 : 0);
    }

    private void prepare(Path conformance) throws Exception {
        write("maven/pom.xml", POM);
        cases.put("maven", List.of("validate"));
        realRoots(conformance);
        Random random = new Random(1);
        for (int size : List.of(1_000, 10_000)) {
            registry(
                    "graph-" + size,
                    size,
                    port -> port == 0
                            ? IntStream.empty()
                            : IntStream.of(port - 1, random.nextInt(port), random.nextInt(port)));
            project("graph-" + size, filesystem("graph-" + size), List.of("p" + (size - 1)));
        }
        for (int size : List.of(1, 3_000)) {
            String name = "published-" + size;
            registry(name, size, port -> IntStream.empty());
            String coordinates = "dev.nativeports.benchmark:" + name + ":1";
            String repository = "benchmark::" + scratch.resolve("repository").toUri();
            mvn(
                    name + "-registry",
                    List.of(
                            GOAL + "publish",
                            "-Dnativeports.overwrite",
                            "-Dnativeports.coordinates=" + coordinates,
                            "-Dnativeports.repository=" + repository));
            project(
                    name,
                    "{'kind': 'maven', 'coordinates': '" + coordinates + "', 'repository': '" + repository + "'}",
                    List.of("p0"));
            mvn(name, cases.get(name));
        }
    }

    /** The roots of vcpkg's recorded Linux plans, filled up to 300 from the ports in those plans. */
    private void realRoots(Path conformance) throws Exception {
        run(
                scratch,
                List.of("tar", "xzf", conformance.resolve("vcpkg-corpus.tar.gz").toString()));
        Files.move(scratch.resolve("corpus"), scratch.resolve("real-registry"));
        String plans = Files.readAllLines(conformance.resolve("real-plans.json")).stream()
                .filter(line -> line.startsWith("{\"id\": \"linux/") && line.contains("\"plan\""))
                .collect(Collectors.joining());
        Set<String> roots = new LinkedHashSet<>(matches("\"linux/([a-z0-9-]+)\"", plans));
        roots.addAll(matches("\"([a-z0-9-]+)\\[core", plans));
        project("real", filesystem("real"), List.copyOf(roots).subList(0, 300));
        mvn("real", cases.get("real"));
        String report = report("real");
        Set<String> needed = Set.copyOf(matches("\"name\": \"([a-z0-9-]+)\"", report));
        // A needless read would now fail.
        try (Stream<Path> ports = Files.list(scratch.resolve("real-registry/ports"))) {
            for (Path port : ports.filter(
                            port -> !needed.contains(port.getFileName().toString()))
                    .toList()) {
                Files.writeString(port.resolve("vcpkg.json"), "not needed");
            }
        }
        mvn("real", cases.get("real"));
        verdict(
                "300 real roots need " + needed.size() + " ports, and no other manifest is read",
                report.equals(report("real")));
    }

    private Map<String, Double> measure(int runs) throws Exception {
        Map<String, double[]> times = new LinkedHashMap<>();
        for (int run = 0; run < runs; run++) {
            for (Map.Entry<String, List<String>> each : cases.entrySet()) {
                long start = System.nanoTime();
                mvn(each.getKey(), each.getValue());
                times.computeIfAbsent(each.getKey(), name -> new double[runs])[run] = (System.nanoTime() - start) / 1e9;
            }
        }
        Map<String, Double> medians = new LinkedHashMap<>();
        times.forEach((name, seconds) -> {
            Arrays.sort(seconds);
            medians.put(name, seconds[runs / 2]);
            System.out.printf(
                    Locale.ROOT,
                    "%-16s %6.2f s  (%.2f to %.2f)%n",
                    name,
                    seconds[runs / 2],
                    seconds[0],
                    seconds[runs - 1]);
        });
        return medians;
    }

    private void report(Map<String, Double> seconds) throws IOException {
        double start = seconds.get("maven");
        target("300 real roots add to Maven's start, in s", seconds.get("real") - start, 1);
        target(
                "10,000 ports cost this many times 1,000",
                (seconds.get("graph-10000") - start) / (seconds.get("graph-1000") - start),
                12);
        verdict(
                "a chain 10,000 deep resolves",
                matches("\"name\": \"(p[0-9]+)\"", report("graph-10000")).size() == 10_000);
        target(
                "a registry of 3,000 ports adds to one of 1, in s",
                seconds.get("published-3000") - seconds.get("published-1"),
                0.3);
    }

    private void target(String what, double value, double limit) {
        verdict(String.format(Locale.ROOT, "%s: %.2f (at most %s)", what, value, limit), value <= limit);
    }

    private void verdict(String what, boolean met) {
        System.out.println((met ? "met     " : "MISSED  ") + what);
        missed |= !met;
    }

    private void registry(String name, int size, IntFunction<IntStream> dependencies) throws IOException {
        List<String> baseline = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            String port = "p" + i;
            String needs =
                    dependencies.apply(i).mapToObj(other -> "'p" + other + "'").collect(Collectors.joining(","));
            write(
                    name + "-registry/ports/" + port + "/1/vcpkg.json",
                    "{'name': '" + port + "', 'version': '1', 'dependencies': [" + needs + "]}");
            write(
                    name + "-registry/ports/" + port + "/1/usage",
                    new Random(i).ints(150).mapToObj(Integer::toHexString).collect(Collectors.joining(" ")));
            write(
                    name + "-registry/versions/p-/" + port + ".json",
                    "{'versions': [{'version': '1', 'path': '$/ports/" + port + "/1'}]}");
            baseline.add("'" + port + "': {'baseline': '1', 'port-version': 0}");
        }
        write(name + "-registry/versions/baseline.json", "{'default': {" + String.join(",\n", baseline) + "}}");
    }

    private static String filesystem(String name) {
        return "{'kind': 'filesystem', 'path': '../" + name + "-registry'}";
    }

    private void project(String name, String registry, List<String> roots) throws IOException {
        write(name + "/pom.xml", POM);
        write(name + "/vcpkg.json", "{'dependencies': ['" + String.join("', '", roots) + "']}");
        write(name + "/vcpkg-configuration.json", "{'default-registry': " + registry + "}");
        cases.put(
                name,
                List.of(GOAL + "resolve", "-Dnativeports.triplet=x64-linux", "-Dnativeports.hostTriplet=x64-linux"));
    }

    private String report(String project) throws IOException {
        return Files.readString(scratch.resolve(project + "/target/nativeports/report.json"));
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(scratch.resolve(file).getParent());
        Files.writeString(scratch.resolve(file), text.replace('\'', '"'));
    }

    private void mvn(String folder, List<String> arguments) throws Exception {
        List<String> command =
                new ArrayList<>(List.of("mvn", "-B", "-o", "-Dnativeports.cache=" + scratch.resolve("cache")));
        command.addAll(options);
        command.addAll(arguments);
        run(scratch.resolve(folder), command);
    }

    private void run(Path folder, List<String> command) throws Exception {
        Path log = scratch.resolve("last.log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("MAVEN_OPTS", "-Xmx256m");
        if (builder.start().waitFor() != 0) {
            throw new IllegalStateException(command + " failed in " + folder + ":\n" + Files.readString(log));
        }
    }
}
