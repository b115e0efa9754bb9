package dev.nativeports.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CacheLocationTest {
    @ParameterizedTest
    @CsvSource({
        "x64-linux, '', /home/u/.cache/nativeports",
        "x64-linux, relative, /home/u/.cache/nativeports",
        "x64-linux, /fast, /fast/nativeports",
        "arm64-osx, /fast, /home/u/Library/Caches/nativeports",
        "x64-windows, /fast, /home/u/AppData/Local/nativeports"
    })
    void followsThePlatformsConvention(String host, String xdg, String expected) {
        assertThat(CacheLocation.standard(Triplet.parse(host), Map.of("XDG_CACHE_HOME", xdg), Path.of("/home/u")))
                .isEqualTo(Path.of(expected));
    }
}
