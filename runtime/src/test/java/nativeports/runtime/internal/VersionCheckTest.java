package nativeports.runtime.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionCheckTest {
    @ParameterizedTest
    @CsvSource({"2804, 2.8.4", "21003, 2.10.3", "0,"})
    void aNumberIsReadByTheFirstEncodingThatApplies(int code, String version) {
        assertThat(VersionCheck.decode(code, List.of("10000 1000 100 1", "2147483647 10000 100 1")))
                .isEqualTo(Optional.ofNullable(version));
    }

    @ParameterizedTest
    @CsvSource({"alpha2 release 3.1.4-dev, 3.1.4", "build 77, 77", "unknown,"})
    void theFirstDottedNumberOfATextIsItsVersion(String text, String version) {
        assertThat(VersionCheck.numbers(text)).isEqualTo(Optional.ofNullable(version));
    }

    @ParameterizedTest
    @CsvSource({"2.10, 2.9, true", "2.4, 2.4.6, true", "2.4.5, 2.4.6, false", "99999999999999999999, 1, true"})
    void onlyThePartsThatBothVersionsStateAreCompared(String found, String minimum, boolean enough) {
        assertThat(VersionCheck.atLeast(found, minimum)).isEqualTo(enough);
    }
}
