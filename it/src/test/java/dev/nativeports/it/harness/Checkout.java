package dev.nativeports.it.harness;

import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What the build that runs these tests tells them. */
public final class Checkout {
    public static final Path ROOT = path("it.checkout");
    public static final Path LOCAL_REPOSITORY = path("it.localRepository");
    public static final Path MAVEN_HOME = path("it.mavenHome");
    public static final Path JAVA_HOME = path("java.home");
    public static final String PLUGIN_VERSION = System.getProperty("it.pluginVersion");
    public static final String PLUGIN = "dev.nativeports:nativeports-maven-plugin:" + PLUGIN_VERSION;

    public static final Path LAUNCHER = ROOT.resolve("cli/target/nativeports");

    /** The cache that tests share, so that each library is fetched and bound once. */
    public static final Path CACHE = ROOT.resolve("it/target/cache");

    /** What takes minutes to get and outlives a build of this checkout: other platforms' JVMs, and a cache with zig. */
    public static final Path KEPT = Path.of(System.getProperty("user.home"), ".cache", "nativeports-tests");

    static final String NO_MICROMAMBA = "micromamba is not on the PATH";

    private Checkout() {}

    public static boolean hasMicromamba() {
        return onPath("micromamba").isPresent();
    }

    static Optional<Path> onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Leaves the test out where its source is conda, and this machine cannot download from there. */
    public static void assumeSource(String source) {
        assumeTrue(!source.equals("conda") || hasMicromamba(), NO_MICROMAMBA);
    }

    public static Path javacppJar() {
        try {
            return Path.of(org.bytedeco.javacpp.Pointer.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (java.net.URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Makes a local repository that links to all of the real one but the group {@code example}, which tests publish. */
    public static Path repositoryWithoutExamples() throws IOException {
        Path folder = Files.createTempDirectory(Files.createDirectories(ROOT.resolve("it/target/repositories")), "m2-");
        try (Stream<Path> groups = Files.list(LOCAL_REPOSITORY)) {
            for (Path group : groups.filter(group -> !group.endsWith("example")).toList()) {
                Files.createSymbolicLink(folder.resolve(group.getFileName()), group);
            }
        }
        return folder;
    }

    /** A JDK of that feature release: the one in {@code JAVA<n>_HOME}, or one installed beside the running JDK. With neither, the test is left out. */
    public static Path jdk(int release) throws IOException {
        String given = System.getenv("JAVA" + release + "_HOME");
        if (given != null) {
            return Path.of(given);
        }
        try (Stream<Path> siblings = Files.list(JAVA_HOME.getParent())) {
            for (Path home : siblings.sorted().toList()) {
                Path about = home.resolve("release");
                if (Files.isRegularFile(about)
                        && Files.readString(about).matches("(?s).*JAVA_VERSION=\"" + release + "[.\"].*")) {
                    return home;
                }
            }
        }
        return abort("there is no JDK " + release + "; JAVA" + release + "_HOME names one");
    }

    private static Path path(String property) {
        return Path.of(Objects.requireNonNull(
                        System.getProperty(property), property + " is not set: run the tests through Maven"))
                .toAbsolutePath()
                .normalize();
    }
}
