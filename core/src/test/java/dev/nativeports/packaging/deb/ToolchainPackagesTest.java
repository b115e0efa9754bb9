package dev.nativeports.packaging.deb;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolchainPackagesTest {
    @ParameterizedTest
    @CsvSource({
        "libc.so.6,GLIBC_2.2.5 GLIBC_2.34 GLIBC_PRIVATE,libc6,2.34",
        "libstdc++.so.6,GLIBCXX_3.4.29 CXXABI_1.3.15,libstdc++6,14",
        "libstdc++.so.6,GLIBCXX_3.4 CXXABI_TM_1,libstdc++6,0",
        "libgcc_s.so.1,GCC_3.0 GCC_7.0.0,libgcc-s1,7"
    })
    void symbolVersionsGiveTheOldestToolchainPackage(String soname, String versions, String name, String minimum) {
        assertThat(ToolchainPackages.of(soname, List.of(versions.split(" ", -1))))
                .contains(new ToolchainPackages.Minimum(name, minimum));
    }
}
