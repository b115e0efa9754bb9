package dev.nativeports.port.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.json.Json;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManifestWriterTest {
    @Test
    void anExistingManifestKeepsWhatTheRecordDoesNotHold() {
        byte[] existing = """
                {"$comment": "kept", "name": "old", "version-date": "2020-01-01", "port-version": 3,
                 "description": ["one", "two"], "maintainers": "me", "dependencies": ["zlib"]}
                """.getBytes(StandardCharsets.UTF_8);
        List<Dependency> added = List.of(Dependency.on("cuda", List.of("core", "nvcc")));

        String text = ManifestWriter.text(
                Manifest.ofCore("new", SchemedVersion.of("1.2"), "MIT", null, "detected", added),
                Json.tree(existing, "vcpkg.json"));

        assertThat(text.replaceAll("[\\s\"]", ""))
                .isEqualTo("{$comment:kept,name:new,version:1.2,maintainers:me,description:[one,two],license:MIT,"
                        + "dependencies:[{name:cuda,default-features:false,features:[nvcc]},zlib]}");
    }
}
