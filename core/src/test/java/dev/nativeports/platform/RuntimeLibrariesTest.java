package dev.nativeports.platform;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuntimeLibrariesTest {
    @ParameterizedTest
    @CsvSource({"m,true,true", "stdc++,true,true", "resolv,true,false", "ws2_32,false,true", "mount,false,false"})
    void linkNames(String name, boolean runtime, boolean implied) {
        assertThat(RuntimeLibraries.LINK_NAMES.has(name)).isEqualTo(runtime);
        assertThat(RuntimeLibraries.IMPLIED_LINK_NAMES.has(name)).isEqualTo(implied);
    }

    @ParameterizedTest
    @CsvSource({
        "libc.so.6,true,true",
        "ld-linux-x86-64.so.2,true,true",
        "libmvec.so.1,false,true",
        "libcap.so.2,false,false"
    })
    void sonames(String soname, boolean everywhere, boolean glibc) {
        assertThat(RuntimeLibraries.C_LIBRARY.has(soname)).isEqualTo(everywhere);
        assertThat(RuntimeLibraries.GLIBC.has(soname)).isEqualTo(glibc);
    }
}
