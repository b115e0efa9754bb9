package dev.nativeports.it.snapshot;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nativeports.it.harness.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** A port at version 2.0 of a {@link FixtureLibrary}, in the project's {@code ports}. Each call updates its files. */
final class FixturePort {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String NO_FILES_HASH = "0".repeat(64);

    private final Project project;
    private final String name;
    private final ObjectNode manifest = JSON.createObjectNode();
    private final ObjectNode portfile = JSON.createObjectNode();

    FixturePort(Project project, String name) throws IOException {
        this.project = project;
        this.name = name;
        manifest("""
                {"name": "%s", "version": "2.0", "description": "Adds two numbers", "license": "MIT"}
                """.formatted(name));
        portfile("""
                {"formatVersion": 1, "redistributable": true, "probe":
                  {"header": "%1$s.h", "libraries": ["%1$s"], "version": [{"macros": ["%2$s_MAJOR", "%2$s_MINOR"]}]}}
                """.formatted(name, name.toUpperCase(Locale.ROOT)));
    }

    /** Merges fields into {@code vcpkg.json}. */
    FixturePort manifest(String json) throws IOException {
        JSON.readerForUpdating(manifest).readValue(json);
        return save();
    }

    /** Merges fields into {@code portfile.json}. */
    FixturePort portfile(String json) throws IOException {
        JSON.readerForUpdating(portfile).readValue(json);
        return save();
    }

    FixturePort dependsOn(String port) throws IOException {
        return manifest("{\"dependencies\": [\"" + port + "\"]}");
    }

    FixturePort withBindings() throws IOException {
        return portfile("{\"bindings\": {\"headers\": [\"" + name + ".h\"]}}");
    }

    FixturePort withEula() throws IOException {
        return portfile("""
                {"redistributable": false, "eula": {"id": "acme", "name": "Acme Licence", "url": "https://example.com/terms"}}
                """);
    }

    /** Installs version 1.0 in the project's folder {@code old}. */
    FixturePort oldCopy() throws IOException, InterruptedException {
        new FixtureLibrary(project, name, 1).install("old");
        return this;
    }

    /** Installs version 2.0 in the project's folder {@code new}. */
    FixturePort newCopy() throws IOException, InterruptedException {
        new FixtureLibrary(project, name, 2).install("new");
        return this;
    }

    FixturePort archive() throws IOException, InterruptedException {
        return archiveOf(2);
    }

    /** A prebuilt archive that holds version {@code major}.0, whatever the port says. */
    FixturePort archiveOf(int major) throws IOException, InterruptedException {
        String folder = name + "-prebuilt-" + major;
        new FixtureLibrary(project, name, major).install(folder);
        return fallback("archive", pack(folder));
    }

    /** An archive that the port pins, and that is not there or not the one pinned. */
    FixturePort archiveAt(String url) throws IOException {
        return fallback("archive", url, NO_FILES_HASH);
    }

    FixturePort archiveWithWrongHash() throws IOException {
        project.write(name + "-changed.tar.gz", "changed");
        return archiveAt(project.path(name + "-changed.tar.gz").toUri().toString());
    }

    /** A file that has the pinned hash, and is no archive. */
    FixturePort damagedArchive() throws IOException, InterruptedException {
        project.write(name + "-damaged.tar.gz", "damaged");
        return fallback("archive", project.path(name + "-damaged.tar.gz"));
    }

    FixturePort build() throws IOException, InterruptedException {
        new FixtureLibrary(project, name, 2).source(name + "-source");
        return fallback("build", pack(name + "-source"));
    }

    FixturePort failingBuild() throws IOException, InterruptedException {
        project.write(name + "-broken/Makefile", "all:\n\t@echo 'this build always fails'; exit 3\n");
        return fallback("build", pack(name + "-broken"));
    }

    private Path pack(String folder) throws IOException, InterruptedException {
        project.run(List.of("tar", "-czf", folder + ".tar.gz", folder)).succeeds();
        return project.path(folder + ".tar.gz");
    }

    private FixturePort fallback(String source, Path file) throws IOException, InterruptedException {
        String hash = project.run(List.of("sha256sum", file.toString())).succeeds();
        return fallback(source, file.toUri().toString(), hash.substring(0, 64));
    }

    private FixturePort fallback(String source, String url, String sha256) throws IOException {
        ObjectNode entry = portfile.withArray("/sources/" + source).addObject();
        entry.put("sha256", sha256).putArray("urls").add(url);
        if (source.equals("build")) {
            entry.put("system", "make");
        } else {
            entry.put("platform", "linux");
        }
        return save();
    }

    private FixturePort save() throws IOException {
        project.write("ports/" + name + "/vcpkg.json", manifest.toPrettyString())
                .write("ports/" + name + "/portfile.json", portfile.toPrettyString());
        return this;
    }
}
