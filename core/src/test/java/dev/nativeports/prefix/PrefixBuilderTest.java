package dev.nativeports.prefix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Linkage;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FakeFallback;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrefixBuilderTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatMayNotBePassedOnAndStubsAreLeftOut(boolean movable) throws IOException {
        InstalledPort closed = new FakeFallback(root, "closed")
                .portfile("\"redistributable\": false")
                .build();
        InstalledPort driver = new FakeFallback(root, "driver").stub().build();
        FakeFallback fake = new FakeFallback(root, "open").dependsOn(closed).code("return closed_answer();");
        Trees.write(fake.prefix().resolve("include/places.h"), "#define PLUGINS \"" + fake.prefix() + "/lib\"");
        InstalledPort open = fake.build();
        TestBuild build = new TestBuild(root);
        List<InstalledPort> ports = List.of(closed, driver, open);

        try (StagingFolder staging = StagingFolder.in(root)) {
            PrefixBuilder builder = build.wiring().prefixes();
            Prefix prefix = movable
                    ? builder.movable(ports, staging)
                    : builder.installedAt("/opt/x", "/etc/ssl/cert.pem", ports, staging);

            assertThat(prefix.libraries()).containsExactly("libopen.so.1");
            try (InputStream header = prefix.development()
                    .entries()
                    .get("include/places.h")
                    .content()
                    .open()) {
                assertThat(header).hasContent("#define PLUGINS \"" + (movable ? "/usr" : "/opt/x") + "/lib\"");
            }
            assertThat(prefix.development().entries().keySet())
                    .contains(
                            "include/open.h",
                            "lib/libopen.so",
                            "lib/pkgconfig/open.pc",
                            "lib/cmake/open/open-config.cmake")
                    .noneMatch(path -> path.contains("closed") || path.contains("libdriver"));
        }
        assertThat(build.log.lines())
                .anyMatch(line -> line.contains("closed is left out, because its binaries may not be redistributed"));
    }

    @Test
    void twoLibrariesCannotShareAHeaderThatDiffers() throws IOException {
        List<InstalledPort> ports = new ArrayList<>();
        for (String name : List.of("one", "two")) {
            InstalledPort fake = new FakeFallback(root, name).build();
            Trees.write(fake.library().header(), "#include \"config.h\"\n");
            Trees.write(fake.library().header().resolveSibling("config.h"), "#define SIZE 1\n");
            ports.add(new InstalledPort(fake.need(), BuildSource.KIND, fake.library(), fake.installation(), List.of()));
        }

        try (StagingFolder staging = StagingFolder.in(root)) {
            PrefixBuilder builder = new TestBuild(root).wiring().prefixes();
            assertThat(builder.movable(ports, staging).development().has("include/config.h"))
                    .isTrue();

            Trees.write(ports.get(1).library().header().resolveSibling("config.h"), "#define SIZE 2\n");
            assertThatThrownBy(() -> builder.movable(ports, staging))
                    .hasMessageContaining("one and two each need their own config.h");
        }
    }

    @Test
    void aLibraryThatWasBuiltWithSuchAnArchiveIsRefused() throws IOException {
        InstalledPort closed = new FakeFallback(root, "closed")
                .linkage(Linkage.STATIC)
                .portfile("\"redistributable\": false")
                .build();
        InstalledPort fake = new FakeFallback(root, "open").build();
        InstalledPort built =
                new InstalledPort(fake.need(), BuildSource.KIND, fake.library(), fake.installation(), List.of(closed));

        try (StagingFolder staging = StagingFolder.in(root)) {
            assertThatThrownBy(() -> new TestBuild(root).wiring().prefixes().movable(List.of(closed, built), staging))
                    .hasMessageContaining("closed may not be redistributed")
                    .hasMessageContaining("linked statically into libopen.so");
        }
    }
}
