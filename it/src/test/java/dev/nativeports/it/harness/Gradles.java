package dev.nativeports.it.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** conda-forge's releases of Gradle, with a user home that outlives a build of this checkout. */
public final class Gradles {
    public static final String OLDEST = "8.11.1";
    public static final String NEWEST = "9.3.1";

    private static final Path HOME = Checkout.KEPT.resolve("gradle-home");
    private static final Set<String> STARTED = new HashSet<>();

    private Gradles() {}

    /** The daemons of one checkout have a registry of their own, so that stopping them stops no others. */
    static List<String> command(String version) throws IOException, InterruptedException {
        Path prefix = Checkout.KEPT.resolve("gradle-" + version);
        if (!Files.exists(prefix.resolve("bin/gradle"))) {
            Run.of(Checkout.ROOT, "it/conda-prefix", prefix.toString(), "--no-deps", "gradle=" + version)
                    .succeeds();
        }
        STARTED.add(version);
        return List.of(
                prefix.resolve("bin/gradle").toString(),
                "--gradle-user-home=" + HOME,
                "-Dorg.gradle.daemon.registry.base=" + Checkout.ROOT.resolve("it/target/gradle-daemons"),
                "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx1g");
    }

    public static void stop() throws IOException, InterruptedException {
        for (String version : Set.copyOf(STARTED)) {
            List<String> command = new ArrayList<>(command(version));
            command.add("--stop");
            new Run(Checkout.ROOT, Map.of("JAVA_HOME", Checkout.JAVA_HOME.toString()), command).succeeds();
        }
        STARTED.clear();
    }
}
