package dev.nativeports.author;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import dev.nativeports.api.NewPortOptions;
import dev.nativeports.format.archive.Archives;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "nativeports.conformance", matches = ".+", disabledReason = Fixtures.NO_CORPUS)
class CorpusTest {
    @TempDir
    Path folder;

    @Test
    void vcpkgsManifestsFitTheSchemaAndASampleBecomesPortsThatLackAtMostALicence() throws IOException {
        Archives.unpack(Path.of(System.getProperty("nativeports.conformance"), "vcpkg-corpus.tar.gz"), folder);
        List<Path> ports = Trees.children(folder.resolve("corpus/ports"));
        Schema schema = SchemasTest.schema("vcpkg");
        assertThat(ports).hasSizeGreaterThan(2000);

        for (int i = 0; i < ports.size(); i++) {
            Path manifest = ports.get(i).resolve("vcpkg.json");
            assertThat(schema.validate(Files.readString(manifest), InputFormat.JSON))
                    .as("%s", manifest)
                    .isEmpty();
            if (i % Integer.getInteger("nativeports.corpusStep", 40) == 0) {
                Workspace project = new Workspace(folder.resolve("project" + i));

                project.wiring()
                        .newPort()
                        .run(new NewPortOptions(
                                null, null, null, List.of(), List.of(), List.of(), null, null, List.of(), manifest,
                                null, null, null, null, null, List.of(), false));

                assertThat(project.wiring()
                                .linter()
                                .check(Trees.children(project.folder.resolve("ports"))
                                        .get(0)))
                        .as("%s", manifest)
                        .allMatch(finding -> finding.toString().contains("the licence is missing"));
            }
        }
    }
}
