package nativeports.runtime.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the build makes of the internal package. */
class PublishedClassesTest {
    @Test
    void nothingThatIsPublishedHasTheSourceNameOfTheInternalPackage() throws IOException {
        String name = Files.readString(Path.of("target/classes/dev/nativeports/runtime/name.txt"));
        Path published = Path.of("target/published");

        assertThat(published.resolve("classes/nativeports/runtime/" + name + "/PortLoader.class"))
                .exists();
        assertThat(ModuleFinder.of(published.resolve("classes"))
                        .find("nativeports")
                        .orElseThrow()
                        .descriptor()
                        .exports())
                .extracting(ModuleDescriptor.Exports::source)
                .contains("nativeports", "nativeports.runtime." + name, "nativeports.runtime." + name + ".calls");
        try (Stream<Path> paths = Files.walk(published)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                assertThat(file + Files.readString(file, StandardCharsets.ISO_8859_1))
                        .doesNotContainPattern("runtime[./]internal");
            }
        }
    }
}
