package dev.nativeports.it.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** The lock files, ports, registries, mirror and binary cache that a release wrote serve a build with an empty cache. */
class ReleasedFilesIT {
    private static final String LOCK = "nativeports.lock.json";

    @TempDir
    Path folder;

    @EachRelease
    void itsPortsLintCleanAndArePlanned(Release release) throws Exception {
        Project project = release.open("consumer", folder).cache(folder.resolve("cache"));

        String log = project.mvn(
                        "-o",
                        "nativeports:lint",
                        "nativeports:plan",
                        "-Dnativeports.overlayPorts=../recorded/ports",
                        everyPort(release))
                .succeeds();

        List<Path> ports = Release.children(release.recorded("ports"));
        assertThat(log).contains(ports.size() + " ports");
        for (Path port : ports) {
            JsonNode manifest = json(port.resolve("vcpkg.json"));
            assertThat(project.report(manifest.path("name").asText()).has("origin"))
                    .as("%s is settled", port)
                    .isTrue();
        }
        assertThat(project.report("libuv").path("origin").asText()).isEqualTo("system");
    }

    @EachRelease
    void aLockOfItsBuiltinPortsStillSelectsThem(Release release) throws Exception {
        Project project = locked(release, "builtin");

        install(project, "-o", "-Dnativeports.sources=system", everyPort(release));

        assertThat(project.report("hiredis").path("origin").asText()).isEqualTo("system");
    }

    @EachRelease
    void itsRegistryServesFromGit(Release release) throws Exception {
        Project project = locked(release, "git");
        Run.of(folder, "git", "clone", "-q", "--bare", "recorded/registry.bundle", "registry.git")
                .succeeds();

        installAbacus(project);
    }

    @EachRelease
    void itsPublishedRegistryServes(Release release) throws Exception {
        installAbacus(locked(release, "maven"));
    }

    @EachRelease
    void itsMirrorAloneServesAPublishedRegistry(Release release) throws Exception {
        installAbacus(withNoRepository(locked(release, "maven")), "-o", repository("mirror", "mirror"));
    }

    @EachRelease
    void itsMirrorAloneServesAGitRegistry(Release release) throws Exception {
        installAbacus(withNoRepository(locked(release, "git")), "-o", repository("mirror", "mirror"));
    }

    @EachRelease
    void itsRegistryFolderAndBinaryCacheServeALibraryWhoseSourceIsGone(Release release) throws Exception {
        installAbacus(withNoRepository(locked(release, "filesystem")), "-o", repository("binaryCache", "binary-cache"));
    }

    private Project locked(Release release, String registry) throws IOException {
        Project project = release.open("consumer", folder).cache(folder.resolve("cache"));
        for (Path file : Release.children(release.recorded("locks/" + registry))) {
            Files.copy(file, project.path(file.getFileName().toString()));
        }
        return project;
    }

    private Project withNoRepository(Project project) throws IOException {
        Files.move(folder.resolve("recorded/repository"), folder.resolve("gone"));
        return project;
    }

    private String repository(String parameter, String name) {
        return "-Dnativeports." + parameter + "=" + name + "::"
                + folder.resolve("recorded/" + name).toUri();
    }

    private static void installAbacus(Project project, String... arguments) throws Exception {
        install(project, arguments);

        assertThat(project.report("abacus").path("origin").asText()).isEqualTo("build");
        assertThat(Path.of(project.report("abacus").at("/libraries/0").asText()))
                .isRegularFile();
    }

    /** Installs with {@code locked}, which must select the lock file's versions and leave the file alone. */
    private static void install(Project project, String... arguments) throws Exception {
        String lock = project.read(LOCK);

        project.mvn(Stream.concat(Stream.of("nativeports:install", "-Dnativeports.locked"), Stream.of(arguments))
                        .toArray(String[]::new))
                .succeeds();

        assertThat(project.read(LOCK)).isEqualTo(lock);
        assertThat(versions(project.report())).isNotEmpty().hasSameElementsAs(versions(json(project.path(LOCK))));
    }

    private static List<String> versions(JsonNode file) {
        return file.path("ports")
                .valueStream()
                .map(port ->
                        port.path("name").asText() + " " + port.path("version").asText() + "#"
                                + port.path("portVersion").asInt())
                .toList();
    }

    /** All are optional, since no machine has them all. */
    private static String everyPort(Release release) throws IOException {
        return Release.children(release.recorded("ports")).stream()
                .map(port -> port.getFileName() + "?")
                .collect(Collectors.joining(",", "-Dnativeports.ports=", ""));
    }

    private static JsonNode json(Path file) throws IOException {
        return new ObjectMapper().readTree(file.toFile());
    }
}
