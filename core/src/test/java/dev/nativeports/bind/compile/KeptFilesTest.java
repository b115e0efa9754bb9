package dev.nativeports.bind.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptFilesTest {
    @TempDir
    Path folder;

    private Path scratch;
    private Path copies;
    private KeptFiles kept;

    @BeforeEach
    void generate() throws IOException {
        scratch = folder.resolve("a $scratch (folder)");
        copies = folder.resolve("my $logs/demo-bindings/here");
        kept = KeptFiles.in(folder.resolve("my $logs"), "demo");
        for (String name : List.of("a.cpp", "deep/Calls$.java", "unnamed.cpp", "../outside.h")) {
            Trees.write(scratch.resolve(name).normalize(), "the text of " + name);
        }
    }

    private PortException keep(String... lines) {
        return kept.keep(
                new PortException(ErrorKind.BINDINGS_FAILED, "failed").evidence(List.of(lines)), scratch, "here");
    }

    @Test
    void whatIsNamedInFullOrFromTheFolderIsCopied() throws IOException {
        PortException failure =
                keep("c++ -c a.cpp", "from ./a.cpp:3:", scratch.resolve("deep/Calls$.java") + ":7: error");
        Trees.delete(scratch);

        Path cxx = copies.resolve("a.cpp");
        Path java = copies.resolve("deep/Calls$.java");
        assertThat(failure.evidenceLines()).containsExactly("c++ -c " + cxx, "from " + cxx + ":3:", java + ":7: error");
        assertThat(Trees.files(copies)).containsExactlyInAnyOrder(cxx, java);
        assertThat(java).hasContent("the text of deep/Calls$.java");
    }

    @Test
    void otherFilesKeepTheirNames() {
        String[] lines = {"/usr/src/a.cpp:1: data.cpp a.cpp.o /a.cpp", "../outside.h:2: object.member"};

        assertThat(keep(lines).evidenceLines()).containsExactly(lines);
        assertThat(copies.getParent()).doesNotExist();
    }

    @Test
    void theRestOfTheFailureStays() {
        PortException failure = new PortException(ErrorKind.IO, "failed", new IOException())
                .evidence("see ", Hint.option("cache"))
                .hint("set ", Hint.option("cache"));

        PortException shown = kept.keep(failure, scratch, "here");

        assertThat(shown.message()).isEqualTo(failure.message());
        assertThat(shown.kind()).isEqualTo(ErrorKind.IO);
        assertThat(shown.getCause()).isSameAs(failure.getCause());
    }

    @Test
    void aCopyThatCannotBeWrittenDoesNotHideTheFailure() throws IOException {
        Trees.write(copies, "a file in the folder's place");

        assertThat(keep("a.cpp:3: error").evidenceLines())
                .containsExactly("a.cpp (which could not be kept in " + copies.getParent() + "):3: error");
    }
}
