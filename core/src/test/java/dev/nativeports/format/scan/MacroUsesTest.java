package dev.nativeports.format.scan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MacroUsesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            true  ~ struct a {|#ifdef M|int b;|#endif|};
            true  ~ class __declspec(dllimport) a : b|{|#if M > 1|int c;|#endif|};
            true  ~ #ifdef M|typedef long id;|#else|typedef int id;|#endif
            true  ~ #ifdef M|struct a { int b; };|#else|struct a { char c[8]; };|#endif
            false ~ #ifdef M|struct a { int b; };|#endif
            false ~ struct a *make(void) {|#ifdef M|count();|#endif|}
            false ~ #ifndef M|static struct a *get(void) { return 0; }|#else|struct a *get(void);|#endif
            """)
    void aConditionalChoosesTypesInABodyOrBetweenDefinitions(boolean expected, String lines) {
        assertThat(new MacroUses(lines.replace('|', '\n')).testsOf("M"))
                .singleElement()
                .returns(expected, MacroUses.Test::choosesTypes);
    }
}
