package dev.nativeports.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class VariablesTest {
    private static final EnvironmentSyntax WINDOWS = new EnvironmentSyntax(true);
    private static final EnvironmentSyntax UNIX = new EnvironmentSyntax(false);

    @Test
    void onlyWindowsIgnoresTheCaseOfNames() {
        assertThat(WINDOWS.lookup(Map.of("Path", "a")).get("PATH")).isEqualTo("a");
        assertThat(UNIX.lookup(Map.of("Path", "a")).get("PATH")).isNull();

        Map<String, String> child = new HashMap<>(Map.of("Path", "a", "Lib", "b"));
        WINDOWS.set(child, "PATH", "c");
        WINDOWS.set(child, "LIB", "");
        UNIX.set(child, "path", "d");
        assertThat(child).isEqualTo(Map.of("PATH", "c", "path", "d"));
    }

    @Test
    void quotesProtectASemicolonAndAreNoPartOfTheFolder() {
        assertThat(WINDOWS.items("C:\\a b;;\"C:\\c;d\"; D:\\e ;\"F:\\open"))
                .containsExactly("C:\\a b", "C:\\c;d", "D:\\e", "F:\\open");
        assertThat(UNIX.items("/a;b::\"/c\"")).containsExactly("/a;b", "\"/c\"");
    }

    @Test
    void pathExtOrdersTheExtensionsThatCanStart() {
        assertThat(WINDOWS.fileNames("conda", () -> Optional.of(".CMD;.VBS;.EXE")))
                .containsExactly("conda.cmd", "conda.exe");
        assertThat(WINDOWS.fileNames("conda", Optional::empty))
                .contains("conda.bat")
                .doesNotContain("conda");
        assertThat(WINDOWS.fileNames("CL.EXE", Optional::empty)).containsExactly("CL.EXE");
        assertThat(UNIX.fileNames("conda", () -> Optional.of(".EXE"))).containsExactly("conda");
    }
}
