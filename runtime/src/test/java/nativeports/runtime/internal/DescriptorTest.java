package nativeports.runtime.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DescriptorTest {
    @TempDir
    Path folder;

    @Test
    void listsKeepTheirOrderAndMapsTheirKeys() throws IOException {
        ClassLoader loader = new TestJars(folder)
                .port("a", "demo", "feature.1=ssl", "feature.0=core", "fact.vendor=x", "factory=no")
                .loader();

        assertThat(Descriptor.read(loader, "demo").list("feature")).containsExactly("core", "ssl");
        assertThat(Descriptor.read(loader, "demo").map("fact")).isEqualTo(Map.of("vendor", "x"));
    }

    @Test
    void aJarThatHasThePortBeatsAnEarlierOneWhereItIsDisabled() throws IOException {
        ClassLoader loader = new TestJars(folder)
                .file("a", "demo", Descriptor.DISABLED_FILE, "formatVersion=1\norigin=disabled")
                .port("b", "demo", "origin=system")
                .loader();

        assertThat(Descriptor.read(loader, "demo").get("origin")).contains("system");
    }

    @Test
    void anUnknownFormatNamesItsJar() throws IOException {
        ClassLoader loader =
                new TestJars(folder).port("a", "demo", "formatVersion=9").loader();

        assertThatThrownBy(() -> Descriptor.read(loader, "demo"))
                .isInstanceOf(UnsatisfiedLinkError.class)
                .hasMessageContaining(folder.resolve("a") + " has formatVersion 9");
    }
}
