package dev.nativeports.it.ide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Mavens;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A running {@link ResidentMaven}, on the Maven 3.9 that the daemon and IDEA have inside. */
final class Embedder implements AutoCloseable {
    private final Process process;
    private final Writer in;
    private final BufferedReader out;

    Embedder(Path scratch) throws Exception {
        Path home = Mavens.home("3.9.16");
        Path realms = Files.writeString(scratch.resolve("realms.conf"), """
                main is %1$s from plexus.core
                [plexus.core]
                load %2$s/conf/logging
                load %2$s/lib/*.jar
                load %3$s
                """.formatted(
                        ResidentMaven.class.getName(), home, Checkout.ROOT.resolve("it/target/test-classes")));
        process = new ProcessBuilder(
                        Checkout.JAVA_HOME.resolve("bin/java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "--add-opens=java.base/java.util=ALL-UNNAMED",
                        "--add-opens=java.base/sun.nio.fs=ALL-UNNAMED",
                        "-Dclassworlds.conf=" + realms,
                        "-Dmaven.home=" + home,
                        "-Dmaven.multiModuleProjectDirectory=" + scratch,
                        "-Dmaven.repo.local=" + Checkout.LOCAL_REPOSITORY,
                        "-Dnativeports.cache=" + Checkout.CACHE,
                        "-cp",
                        home + "/boot/*",
                        "org.codehaus.plexus.classworlds.launcher.Launcher")
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .start();
        in = process.outputWriter(StandardCharsets.UTF_8);
        out = process.inputReader(StandardCharsets.UTF_8);
    }

    ProcessHandle process() {
        return process.toHandle();
    }

    /** Runs a build and returns its output. The words are goals, {@code -Dproperty=value} and {@code VARIABLE=value}. */
    String succeeds(Path folder, String... words) throws IOException {
        String output = build(folder, words);
        assertThat(output).endsWith(ResidentMaven.END + "\n");
        return output;
    }

    String fails(Path folder, String... words) throws IOException {
        String output = build(folder, words);
        assertThat(output).endsWith(ResidentMaven.END + " in failure\n");
        return output;
    }

    private String build(Path folder, String... words) throws IOException {
        in.write(folder + "\t" + String.join("\t", words) + "\n");
        in.flush();
        StringBuilder output = new StringBuilder();
        for (String line = out.readLine(); line != null; line = out.readLine()) {
            output.append(line).append('\n');
            if (line.startsWith(ResidentMaven.END)) {
                break;
            }
        }
        return output.toString();
    }

    /** What a build's output says of a subject, such as {@code sources of app}. */
    static List<String> said(String output, String subject) {
        return output.lines()
                .filter(line -> line.startsWith(subject + ": "))
                .map(line -> line.substring(subject.length() + 2))
                .toList();
    }

    @Override
    public void close() {
        Stream.concat(process.descendants(), Stream.of(process())).toList().forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}
