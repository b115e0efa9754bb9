package dev.nativeports.source.conda;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LoadedPackagesTest {
    private static PackageContents of(String name, boolean empty, boolean onlyData, String... depends) {
        SolvedPackage origin = new SolvedPackage(name, "1", "0", "", "MIT", 0, List.of(depends), List.of());
        return new PackageContents(origin, empty, onlyData, List.of());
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
