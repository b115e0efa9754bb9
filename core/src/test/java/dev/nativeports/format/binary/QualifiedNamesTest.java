package dev.nativeports.format.binary;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QualifiedNamesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            _Z4area5Shape                  | area
            _ZNK4demo3Box4nameB5cxx11Ev    | demo::Box::name
            _ZN4demo3BoxC2ERKS0_           | demo::Box::Box
            _ZN4demo3sumIfEEvPT_           | demo::sum
            ?name@Box@demo@@QEBAHXZ        | demo::Box::name
            ??0Box@demo@@QEAA@XZ           | demo::Box::Box
            _ZN4demo3BoxixEi               | demo::Box::operator
            _ZlsRSoPK3Box                  | operator
            _Znwm                          | ''
            _ZTVN4demo3BoxE                | ''
            _ZNSt6vectorIiSaIiEE5clearEv   | ''
            _ZN9__gnu_cxx4lockEv           | ''
            ?clear@ios_base@std@@QEAAXH@Z  | ''
            _ZN4demo99cut                  | ''
            plain                          | ''
            """)
    void theNameEndsWhereTheTypesBegin(String symbol, String name) {
        assertThat(String.join("::", QualifiedNames.parts(symbol))).isEqualTo(name);
    }
}
