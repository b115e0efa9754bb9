package dev.nativeports.it;

import static dev.nativeports.it.TinyProject.DEBUG;
import static dev.nativeports.it.TinyProject.buildAndRun;
import static dev.nativeports.it.TinyProject.files;
import static dev.nativeports.it.TinyProject.made;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Maven builds on a cache that is contended, abandoned halfway, damaged, pruned or read-only. */
class CacheFaultsIT {
    private static final String RECORD = ".nativeports-entry";

    @TempDir
    Path folder;

    private Path cache;
    private Project project;

    @BeforeEach
    void prepare() throws Exception {
        cache = folder.resolve("cache");
        project = TinyProject.in(folder.resolve("project"), cache);
    }

    private List<Path> entries() throws IOException {
        return files(cache, RECORD).stream().map(Path::getParent).toList();
    }

    @Test
    void eightProcessesMakeEachEntryOnce() throws Exception {
        List<Run> builds = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            builds.add(
                    TinyProject.copy(project, folder.resolve("copy" + i), cache).mvn("generate-sources", DEBUG));
        }
        StringBuilder output = new StringBuilder();
        for (Run build : builds) {
            output.append(build.succeeds());
        }

        assertThat(made(output.toString())).hasSizeGreaterThan(2).containsExactlyInAnyOrderElementsOf(entries());
        assertThat(output).containsPattern("waiting for another build \\(process [0-9]+\\) to make ");
        assertThat(cache.resolve("tmp")).isEmptyDirectory();
        assertThat(cache.resolve("leases")).isEmptyDirectory();
    }

    @Test
    void fourThreadsOfOneReactorMakeEachEntryOnce() throws Exception {
        for (int i = 0; i < 4; i++) {
            Project module = TinyProject.copy(project, folder.resolve("reactor/m" + i), cache)
                    .edit("pom.xml", "tiny-app", "m" + i);
            if (i % 2 == 1) {
                // A dependency of its own gives the plugin a second class loader.
                module.edit("pom.xml", "</extensions>", """
                        </extensions><dependencies><dependency>
                          <groupId>org.opentest4j</groupId><artifactId>opentest4j</artifactId><version>1.3.0</version>
                        </dependency></dependencies>""");
            }
        }
        Project reactor = Project.empty(folder.resolve("reactor")).cache(cache).write("pom.xml", """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>example</groupId><artifactId>all</artifactId><version>1</version><packaging>pom</packaging>
                  <modules><module>m0</module><module>m1</module><module>m2</module><module>m3</module></modules>
                </project>
                """);

        String output = reactor.mvn("-T", "4", "compile", DEBUG).succeeds();

        assertThat(made(output)).hasSizeGreaterThan(2).containsExactlyInAnyOrderElementsOf(entries());
        assertThat(output).contains("waiting for another thread to make ");
    }

    /** Each build is killed while it makes one more entry than there was. KilledBuildTest has many more points. */
    @Test
    void buildsThatAreKilledInEachEntryAreMendedByTheNext() throws Exception {
        Set<Path> interrupted = new HashSet<>();
        Random random = new Random(8);
        while (true) {
            Run build = project.mvn("generate-sources", DEBUG);
            while (build.process().isAlive() && interrupted.containsAll(made(build.output()))) {
                Thread.sleep(10);
            }
            if (!interrupted.addAll(made(build.output()))) {
                build.succeeds();
                break;
            }
            Thread.sleep(random.nextInt(200));
            List<ProcessHandle> children = build.process().descendants().toList();
            build.process().destroyForcibly().waitFor();
            for (ProcessHandle child : children) {
                // A dead process that nobody has reaped yet has no command.
                for (int polls = 0; child.info().command().isPresent(); polls++) {
                    assertThat(polls).as("polls until %s ends", child.info()).isLessThan(1000);
                    Thread.sleep(20);
                }
            }
        }

        assertThat(interrupted).hasSizeGreaterThan(2).isSubsetOf(entries());
        assertThat(made(buildAndRun(project))).isEmpty();
        assertThat(cache.resolve("tmp")).isEmptyDirectory();
    }

    @Test
    void aCacheIsMendedVerifiedReadWithoutRightsAndPruned() throws Exception {
        buildAndRun(project);
        List<Path> entries = entries();

        Path library = files(cache.resolve("packages-v1"), "libtiny.so.1").get(0);
        Path jni = files(cache, ".so").stream()
                .filter(file -> file.getFileName().toString().startsWith("libjni"))
                .findFirst()
                .orElseThrow();
        Files.write(library, new byte[(int) Files.size(library)]);
        Files.delete(jni);
        assertThat(buildAndRun(project))
                .contains("is damaged in the cache", "libtiny.so.1 has changed", jni.getFileName() + " is missing");

        FileTime time = Files.getLastModifiedTime(library);
        Files.setLastModifiedTime(Files.writeString(library, "rot", StandardOpenOption.WRITE), time);
        Project noPom = Project.empty(folder.resolve("no-pom")).cache(cache);
        assertThat(noPom.mvn("nativeports:cache", "-Dnativeports.verify", "-Dnativeports.prune")
                        .succeeds())
                .contains("removed 0 entries", "libtiny.so.1 has changed", ": 1 damaged", "downloads-v1");
        assertThat(made(project.mvn("generate-sources", DEBUG).succeeds())).anyMatch(library::startsWith);

        Run.of(folder, "chmod", "-R", "a-w", "cache").succeeds();
        Project reader =
                TinyProject.copy(project, folder.resolve("reader"), cache).maven(mavenAsNobody());
        assertThat(made(buildAndRun(reader, "-o"))).isEmpty();
        assertThat(reader.env("CFLAGS", "-O1").mvn("generate-sources", "-o").fails())
                .contains("CFLAGS: (none) -> -O1", "lacks tiny (packages) and cannot be written");
        Run.of(folder, "chmod", "-R", "u+w", "cache").succeeds();

        assertThat(noPom.mvn("nativeports:cache", "-Dnativeports.maxSize=0").succeeds())
                .contains("holds 0 entries, 0 B");
        assertThat(made(buildAndRun(project))).hasSameSizeAs(entries);
    }

    /** In a user namespace Maven runs as an ordinary user, whom file modes bind, even when the tests run as root. */
    private Path mavenAsNobody() throws IOException {
        Project home = Project.empty(folder.resolve("maven"))
                .write("bin/mvn", """
                #!/bin/sh
                exec unshare --map-user=65534 --map-group=65534 '%s/bin/mvn' -Duser.home='%s' "$@"
                """.formatted(Checkout.MAVEN_HOME, System.getProperty("user.home")));
        assertThat(home.path("bin/mvn").toFile().setExecutable(true)).isTrue();
        return home.path("");
    }
}
