package dev.nativeports.format.binary;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SymbolVersionTest {
    @Test
    void eachFamilyHasItsOwnNewestByNumber() {
        List<String> names = List.of("GLIBC_2.9", "GLIBC_2.34", "GLIBC_PRIVATE", "CXXABI_TM_1", "CXXABI_1.3");

        assertThat(SymbolVersion.newest(names).values())
                .map(SymbolVersion::toString)
                .containsExactly("CXXABI_1.3", "CXXABI_TM_1", "GLIBC_2.34");
    }
}
