package dev.nativeports.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.port.PortFolder;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.publish.AddVersion;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuiltinRegistryTest {
    @Test
    void anOlderVersionIsServedFromAJar(@TempDir Path folder) throws IOException {
        Workspace checkout = new Workspace(folder.resolve("checkout"));
        for (String version : List.of("1", "2")) {
            checkout.write("ports/a/vcpkg.json", "{'name': 'a', 'version': '" + version + "'}")
                    .write("ports/a/usage", "about " + version);
            new AddVersion(
                            checkout.wiring().registryFolder(checkout.folder),
                            new AddVersion.Options(true, false, false),
                            checkout.log)
                    .record(null);
        }
        checkout.write("ports/a/vcpkg.json", "{'name': 'a', 'version': '3'}");
        try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("plugin.jar"), Map.of("create", "true"))) {
            PortFiles.copy(checkout.folder, jar.getPath("/builtin"));
        }

        BuiltinRegistry registry = new BuiltinRegistry(
                ZipFolders.open(folder.resolve("plugin.jar")).resolve("builtin"));

        assertThat(registry.baseline("a")).contains(new Version("3", 0));
        VersionEntry oldest =
                VersionEntry.find(registry.entries("a"), new Version("1", 0)).orElseThrow();
        PortFolder files = registry.load("a", oldest).folder();
        assertThat(Files.readString(files.path().resolve("usage"))).isEqualTo("about 1");
        assertThat(files.contentHash()).isEqualTo(oldest.gitTree());
    }
}
