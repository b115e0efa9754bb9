package dev.nativeports.format.debian;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.testing.FakeFallback;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DebianNamesTest {
    @ParameterizedTest
    @CsvSource({
        "libzstd1, libzstd-dev",
        "libyaml-0-2, libyaml-dev",
        "libpcre2-8-0, libpcre2-dev",
        "libsqlite3-0, libsqlite3-dev",
        "libssl3t64, libssl-dev"
    })
    void aLibrarysPackageSuggestsTheOneWithItsHeaders(String library, String expected) {
        assertThat(DebianNames.likelyDevelopmentPackage(library)).isEqualTo(expected);
    }

    @Test
    void dpkgOrdersVersionsAsTheirAuthorsMeant() {
        List<String> ascending = Stream.of(
                        "vista",
                        "1.1.1",
                        "1.1.1w",
                        "2.0-alpha1",
                        "2.0-beta.2",
                        "2.0-M3",
                        "2.0-rc1-SNAPSHOT",
                        "2.0rc1",
                        "2.0-RC2",
                        "2.0-SNAPSHOT",
                        "2.0",
                        "2.0-1",
                        "2.0-sp1",
                        "2.0.1",
                        "2024-01-02")
                .map(version -> DebianNames.upstreamVersion(version) + "-1")
                .toList();
        for (int i = 1; i < ascending.size(); i++) {
            assertThat(FakeFallback.run("dpkg", "--compare-versions", ascending.get(i - 1), "lt", ascending.get(i)))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "libuv.so.1,libuv1",
        "libnl-3.so.200,libnl-3-200",
        "libhiredis.so.0.14,libhiredis0.14",
        "libOpenCL.so.1,libopencl1",
        "libdb-5.3.so,libdb5.3",
        "libmy_thing.so,libmy-thing"
    })
    void aLibraryPackageIsNamedAfterItsSoname(String soname, String name) {
        assertThat(DebianNames.libraryPackage(soname)).isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource({"x64,amd64", "x86,i386", "arm,armhf", "arm64,arm64", "ppc64le,ppc64el"})
    void processorsHaveDebiansNames(String processor, String name) {
        assertThat(DebianNames.architecture(processor)).isEqualTo(name);
    }
}
