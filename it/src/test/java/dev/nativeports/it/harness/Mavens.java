package dev.nativeports.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;

/** Releases of Maven, fetched once through Maven itself. */
public final class Mavens {
    private Mavens() {}

    public static Path home(String version) throws Exception {
        Path mavens = Checkout.ROOT.resolve("it/target/mavens");
        Path home = mavens.resolve("apache-maven-" + version);
        if (!Files.isDirectory(home)) {
            Project scratch = Project.empty(mavens);
            Path archive = Checkout.LOCAL_REPOSITORY.resolve(
                    "org/apache/maven/apache-maven/" + version + "/apache-maven-" + version + "-bin.tar.gz");
            if (!Files.isRegularFile(archive)) {
                scratch.mvn(
                                "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:get",
                                "-Dtransitive=false",
                                "-Dartifact=org.apache.maven:apache-maven:" + version + ":tar.gz:bin")
                        .succeeds();
            }
            // Another test's JVM may be unpacking the same release.
            Path stage = Files.createTempDirectory(mavens, "stage");
            Run.of(stage, "tar", "xzf", archive.toString()).succeeds();
            assertThat(stage.resolve(home.getFileName()).toFile().renameTo(home.toFile()) || Files.isDirectory(home))
                    .isTrue();
        }
        return home;
    }
}
