package dev.nativeports.source.conda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.source.conda.PackageContents.Loadable;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadedPackagesTest {
    private static PackageContents of(String name, boolean empty, boolean onlyData, String... depends) {
        SolvedPackage origin = new SolvedPackage(name, "1", "0", "", "MIT", 0, List.of(depends), List.of());
        return new PackageContents(origin, empty, onlyData, List.of());
    }

    private static PackageContents with(String name, Loadable... libraries) {
        return new PackageContents(of(name, false, false).origin(), false, false, List.of(libraries));
    }

    private static Loadable at(String path, String... loads) {
        return new Loadable(path.replaceFirst(".*/", ""), PackageContents.Place.of(path), List.of(loads), null);
    }

    @ParameterizedTest
    @CsvSource({
        "lib/vision/video.so, true",
        "lib/vision/python/video.so, true",
        "lib/python3.11/site-packages/vision/all.cpython-311-x86_64-linux-gnu.so, false",
        "Lib/site-packages/vision/all.dll, false",
        "lib/perl5/vendor_perl/auto/Vision.so, false",
        "lib/R/library/vision/libs/vision.so, false"
    })
    void aPluginBringsWhatItLinksToAndAnInterpretersModuleDoesNot(String module, boolean brings) {
        List<PackageContents> closure = List.of(
                with("vision", at("lib/libcore.so"), at("lib/libvideo.so", "libcodec.so"), at(module, "libvideo.so")),
                with("codec", at("lib/libcodec.so")));

        LoadedPackages loaded = new LoadedPackages(closure, List.of("vision"), List.of("core"), List.of());

        assertThat(loaded.has("codec")).isEqualTo(brings);
    }

    @Test
    void dataIsReachedThroughPackagesThatHaveNoFiles() {
        List<PackageContents> closure = List.of(
                of("layout", false, false, "all-fonts", "tool"),
                of("all-fonts", true, false, "free-fonts"),
                of("free-fonts", true, false, "serif"),
                of("serif", false, true),
                of("tool", false, false, "icons"),
                of("icons", false, true));

        LoadedPackages loaded = new LoadedPackages(closure, List.of("layout"), List.of(), List.of());

        assertThat(closure.stream().map(PackageContents::name).filter(loaded::has))
                .containsExactly("layout", "serif");
    }
}
