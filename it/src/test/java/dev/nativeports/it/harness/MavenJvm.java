package dev.nativeports.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** The options of the JVMs in which tests start Maven. There are hundreds, and most of their time goes to starting. */
final class MavenJvm {
    static final String SHORT_LIVED =
            "-XX:TieredStopAtLevel=1 -XX:C1MaxInlineSize=10 -XX:C1MaxInlineLevel=2 -XX:+UseSerialGC -Xss4m";

    /** The JVM takes a class from it only if a class loader offers the same bytes, so it cannot hide a change to the plugin. */
    private static final Path ARCHIVE = Checkout.ROOT.resolve("it/target/maven-" + Runtime.version() + ".jsa");

    private MavenJvm() {}

    /** For {@code MAVEN_OPTS}, which cannot hold a path with a space. An archive suits only the Maven and JDK that made it. */
    static String options(Path mavenHome, Path javaHome) throws IOException {
        boolean shares = mavenHome.equals(Checkout.MAVEN_HOME)
                && javaHome.equals(Checkout.JAVA_HOME)
                && !ARCHIVE.toString().contains(" ");
        return shares ? SHORT_LIVED + " -XX:SharedArchiveFile=" + archive() : SHORT_LIVED;
    }

    /** The classes that a build of an example loads, parsed and verified. Another test's JVM may be making the same. */
    private static synchronized Path archive() throws IOException {
        if (!Files.exists(ARCHIVE)) {
            Path stage = Files.createTempDirectory(Files.createDirectories(ARCHIVE.resolveSibling("archiving")), "run");
            Project example = Project.copyOf("examples/libuv", stage)
                    .env("MAVEN_OPTS", SHORT_LIVED + " -XX:ArchiveClassesAtExit=classes.jsa");
            Run build = example.mvn("package", "nativeports:sbom", "nativeports:lock");
            try {
                // A build that fails leaves an archive too, and is for the example's own test to report.
                build.exitCode();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("while archiving Maven's classes");
            }
            assertThat(example.path("classes.jsa")).as("%s", build.output()).exists();
            Files.move(example.path("classes.jsa"), ARCHIVE, StandardCopyOption.ATOMIC_MOVE);
        }
        return ARCHIVE;
    }
}
