package dev.nativeports.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StaleSourcesTest {
    private OwnedRegistry registry;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        registry = new OwnedRegistry(folder.resolve("registry"));
    }

    private void sources(String section) throws IOException {
        registry.files.write(
                "ports/a/portfile.json",
                "{'formatVersion': 1, 'probe': {'header': 'a.h'}, 'sources': {"
                        + section.replace("OLD", "1".repeat(64)).replace("NEW", "2".repeat(64)) + "}}");
    }

    private String lint() {
        return Workspace.failure(
                ErrorKind.INVALID_MANIFEST, () -> registry.files.wiring().lint().run(List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'build': [{'urls': ['https://example.com/a.tgz'], 'sha256': 'OLD', 'system': 'make'}]    | OLD      | NEW
            'archive': [{'platform': 'linux', 'urls': ['https://example.com/a.tgz'], 'sha256': 'OLD'}] | 'urls' | 'version': '1.0', 'urls'
            'conda': [{'platform': 'x64-linux', 'packages': [{'spec': 'a=1.0=0', 'sha256': 'OLD'}]}] | 1.0=0', 'sha256': 'OLD | 2.0=0', 'sha256': 'NEW
            """)
    void aRaisedVersionNeedsNewPinsOrAnEntryThatStatesItsOwn(String section, String stale, String mended)
            throws IOException {
        sources(section);
        registry.release("a", "'version': '1.0', 'license': 'MIT'")
                .release("a", "'version': '1.0', 'port-version': 1, 'license': 'MIT'");
        String raised = "'version': '2.0', 'license': 'MIT'";

        assertThat(Workspace.failure(ErrorKind.INVALID_MANIFEST, () -> registry.release("a", raised)))
                .contains("a is now 2.0, but this entry still pins the files of 1.0");
        assertThat(lint()).contains("still pins the files of 1.0");

        sources(section.replace(stale, mended));
        registry.release("a", raised);
        assertThat(registry.files.log.lines()).anyMatch(line -> line.contains("added a 2.0"));
    }

    @Test
    void withNoHistoryTheFilesNameGivesItAway() throws IOException {
        sources("'build': [{'urls': ['http://10.0.0.1/v2/a-1.0.3.tar.gz'], 'sha256': 'OLD', 'system': 'make'}]");
        registry.files.write("ports/a/vcpkg.json", "{'name': 'a', 'version': '2.0', 'license': 'MIT'}");

        assertThat(lint()).contains("this is a file of 1.0.3, but it would be offered as the port's version 2.0");
    }
}
