package dev.nativeports.format.binary;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MangledNamesTest {
    @ParameterizedTest
    @CsvSource({
        "_Z1fSs, true",
        "_ZN4demo5PlainC1ERKSs, true",
        "_ZN4demo1fILi40EEEvS1_Ss, true",
        "_ZNKSs4sizeEv, true",
        "_Z6useSslv, false",
        "_ZN3SseC2ERKS_, false",
        "_ZN4demo1fIS0_EEv7WithSse, false",
        "initSsl, false"
    })
    void theOldStringIsToldFromItsLettersInAName(String symbol, boolean old) {
        assertThat(MangledNames.namesOldString(symbol)).isEqualTo(old);
    }

    @ParameterizedTest
    @CsvSource({
        "_ZN4demo5greetERKSs, true",
        "_ZTIN4demo5ErrorE, true",
        "_ZZN4demo7counterEvE5value, true",
        "_ZNSt3__16vectorIiE5clearEv, false",
        "_ZTVSt9exception, false",
        "_ZTIPKc, false",
        "_Znwm, false",
        "inflate, false"
    })
    void theRuntimesSymbolsAreNoApiOfALibrary(String symbol, boolean own) {
        assertThat(MangledNames.isLibrarysOwn(symbol)).isEqualTo(own);
    }
}
