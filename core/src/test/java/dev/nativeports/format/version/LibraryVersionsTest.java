package dev.nativeports.format.version;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibraryVersionsTest {
    @ParameterizedTest
    @CsvSource({
        "0.14.1, 1.0, false",
        "1.44.2, 1.26, true",
        "1.9, 1.26, false",
        "2.4.6, 2.4.6.1, true",
        "2.4.5, 2.4.6.1, false",
        "2.28.3-1+cuda13.0, 2.28.3, true",
        "4:1.2-3, 2, false",
        "13.0, 13.0.96, true",
        "2024-03-01, 2024-04-01, false",
        "unknown, 1, false"
    })
    void aMinimumIsAThresholdOnWhatTheLibraryStates(String found, String minimum, boolean met) {
        assertThat(LibraryVersions.atLeast(found, minimum)).isEqualTo(met);
    }
}
