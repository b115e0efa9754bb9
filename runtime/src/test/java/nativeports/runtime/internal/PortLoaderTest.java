package nativeports.runtime.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortLoaderTest {
    @TempDir
    Path folder;

    /** Stands for the loader of another plugin version. */
    public static final class OtherLoader {
        private OtherLoader() {}

        public static Map.Entry<Optional<String>, List<Path>> load(ClassLoader loader, String key) {
            return Map.entry(Optional.of("7"), List.of(Path.of(key)));
        }
    }

    @Test
    void aPortOfAnotherVersionGoesToTheLoaderThatItNames() throws IOException {
        ClassLoader loader = new TestJars(folder)
                .port("a", "demo", "loader=" + OtherLoader.class.getName())
                .loader();

        assertThat(PortLoader.load(loader, "demo")).isEqualTo(Map.entry(Optional.of("7"), List.of(Path.of("demo"))));
    }

    @Test
    void aLoaderThatIsMissingNamesTheJarThatNeedsIt() throws IOException {
        ClassLoader loader =
                new TestJars(folder).port("a", "demo", "loader=gone.PortLoader").loader();

        assertThatThrownBy(() -> PortLoader.load(loader, "demo"))
                .hasMessageContainingAll("the runtime that " + folder.resolve("a") + " needs", "build that jar again");
    }

    @Test
    void withNoNativeLinkerAPortThatNamesNoLoaderIsNotReportedAsUnavailable() throws IOException {
        ClassLoader loader =
                new TestJars(folder).port("a", "demo", "linker=x.so").loader();

        assertThatThrownBy(() -> PortLoader.load(loader, "demo"))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("build " + folder.resolve("a") + " again");
    }

    @Test
    void aPortThatNoBindingsUseHasTheBuildsVersion() throws IOException {
        ClassLoader loader = new TestJars(folder)
                .port("a", "demo", TestJars.OURS, "version=1.5")
                .loader();

        assertThat(PortLoader.load(loader, "demo").getKey()).contains("1.5");
    }

    @Test
    void aDisabledDependencyIsTheReasonOfThePortAbove() throws IOException {
        ClassLoader loader = new TestJars(folder)
                .port("a", "upper", TestJars.OURS, "dependency.0=low")
                .file("a", "low", Descriptor.DISABLED_FILE, "formatVersion=1\ndisabled=no header")
                .loader();

        assertThatThrownBy(() -> PortLoader.load(loader, "upper"))
                .hasMessageContainingAll("upper is not available: it needs low", "no header");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            constant LIMIT=2        | these constants differ: LIMIT
            member box size i=8     | these sizes and offsets differ: box.size
            function more i:()=-2 x | the first lacks these, or has them with other types: more
            """)
    void twoBuildsOfAPortMustAgree(String second, String reason) throws IOException {
        ClassLoader loader = new TestJars(folder)
                .port("a", "demo", TestJars.OURS, "build=1")
                .layout("a", "demo", "member box size i=4", "constant LIMIT=1")
                .port("b", "demo", TestJars.OURS, "build=2")
                .layout("b", "demo", second)
                .loader();

        assertThatThrownBy(() -> PortLoader.choose(loader, "demo")).hasMessageContaining(reason);
    }
}
