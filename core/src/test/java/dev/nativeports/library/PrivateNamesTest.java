package dev.nativeports.library;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrivateNamesTest {
    @ParameterizedTest
    @CsvSource({
        "libgvc.so.7, libgvc.0123abcd.so.7",
        "libdraw-2.0.so.0, libdraw-2.0.0123abcd.so.0",
        "libsolid.7.dylib, libsolid.7.0123abcd.dylib",
        "ZLIB.DLL, ZLIB.0123abcd.DLL",
        "Framework, Framework.0123abcd"
    })
    void aNameKeepsItsStartAndItsEnding(String name, String renamed) {
        assertThat(PrivateNames.of(name, "0123abcdef")).isEqualTo(renamed);
        assertThat(PrivateNames.original(renamed)).isEqualTo(name);
        assertThat(PrivateNames.original(name)).isEqualTo(name);
    }

    @Test
    void theNamesInAnEarlierReleasesJarAreRecognised() {
        assertThat(PrivateNames.original("libz-3fa9c1d2.so.1")).isEqualTo("libz.so.1");
    }
}
