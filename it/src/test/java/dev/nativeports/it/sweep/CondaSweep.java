package dev.nativeports.it.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.nativeports.it.harness.BareRoot;
import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Builds each job of {@code it/sweep/conda} as a portable jar from one line, and runs it where there is only a JVM. Its name keeps it out of
 * the ordinary run; {@code it/sweep/run-conda} starts it.
 */
class CondaSweep {
    private static final Path SWEEP = Checkout.ROOT.resolve("it/sweep");
    private static final Path WORK = Checkout.ROOT.resolve("it/target/conda-sweep");
    private static final Path CACHE = Path.of(System.getProperty(
            "nativeports.cache", Checkout.KEPT.resolve("conda-sweep").toString()));

    /** What an error may tell the user to add: a property, or an element of the request's long form. */
    private static final Pattern ADVICE =
            Pattern.compile("hint: .*?(?:(-Dnativeports[.]bundle=[\\w-]+)|(<(packages|definitions)>[^<]+</\\3>))");

    private static final String PORTFILE = "<portfile>portfile.json</portfile>";

    @TestFactory
    Stream<DynamicTest> eachPackageDoesItsJob(@TempDir Path folder) throws Exception {
        BareRoot root = new BareRoot(folder);
        // ngspice crashes for a user with no account, in a C program too.
        Files.writeString(Files.createDirectory(folder.resolve("etc")).resolve("passwd"), "root:x:0:0::/tmp:\n");
        return packages().stream().map(name -> dynamicTest(name, () -> attempt(name, root)));
    }

    private static List<String> packages() throws IOException {
        String named = System.getProperty("sweep.packages", "");
        if (!named.isBlank()) {
            return List.of(named.split(" ", -1));
        }
        try (Stream<Path> jobs = Files.list(SWEEP.resolve("conda"))) {
            return jobs.map(job -> job.getFileName().toString().replaceFirst("[.](java|json)$", ""))
                    .distinct()
                    .sorted()
                    .toList();
        }
    }

    private static void attempt(String name, BareRoot root) throws Exception {
        Run.of(Files.createDirectories(WORK), "rm", "-rf", name).succeeds();
        Instant start = Instant.now();
        List<String> added = new ArrayList<>();
        String result = "FAILED to build";
        try {
            Project project = build(name, added);
            long seconds = Duration.between(start, Instant.now()).toSeconds();
            result = "FAILED to run";
            Run job = root.java(project.jar(), "Job");
            job.exitCode();
            project.write("run.log", job.output());
            assertThat(job.succeeds()).contains("checked: ");
            result = String.format(
                    Locale.ROOT,
                    "passed %4d s %7.1f MB  %s",
                    seconds,
                    Files.size(project.jar()) / 1e6,
                    String.join(" ", added));
        } finally {
            System.out.printf("sweep: %-18s %s%n", name, result.strip());
        }
    }

    /** Starts with the one line, and adds only what a build says to add. */
    private static Project build(String name, List<String> added) throws Exception {
        Project project = project(name, added);
        Run build = project.mvn(Stream.concat(
                        Stream.of(
                                "package",
                                "-Dnativeports.portable",
                                "-Dmaven.compiler.source=17",
                                "-Dmaven.compiler.target=17"),
                        added.stream().filter(setting -> setting.startsWith("-D")))
                .toArray(String[]::new));
        int exitCode = build.exitCode();
        project.write("build-" + added.size() + ".log", build.output());
        Matcher advice = ADVICE.matcher(build.output());
        if (exitCode != 0 && advice.find()) {
            String setting = advice.group(1) != null ? advice.group(1) : advice.group(2);
            if (!added.contains(setting)) {
                added.add(setting);
                return build(name, added);
            }
        }
        if (build.succeeds().contains("add this to its portfile")
                && Files.exists(portfile(name))
                && !added.contains(PORTFILE)) {
            added.add(PORTFILE);
            return build(name, added);
        }
        return project;
    }

    /** The lines that a warning gives, with the name of the variable filled in. */
    private static Path portfile(String name) {
        return SWEEP.resolve("conda/" + name + ".json");
    }

    private static Project project(String name, List<String> added) throws IOException {
        String elements = String.join(
                "", added.stream().filter(setting -> setting.startsWith("<")).toList());
        String request = elements.isEmpty() ? "conda:" + name : "<from>conda:" + name + "</from>" + elements;
        Project project = Project.withPorts(WORK.resolve(name), request).cache(CACHE);
        if (added.contains(PORTFILE)) {
            project.write("portfile.json", Files.readString(portfile(name)));
        }
        return project.write("src/main/java/Job.java", Files.readString(SWEEP.resolve("conda/" + name + ".java")))
                .write("src/main/java/Check.java", Files.readString(SWEEP.resolve("Check.java")));
    }
}
