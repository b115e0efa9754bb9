package dev.nativeports.format.scan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeaderTextTest {
    @Test
    void onlyBranchesThatACCompilerMayTakeAreKept() {
        String code = HeaderText.of("""
                #if defined(A)
                maybe
                #elif 0
                never
                #elif !defined(__cplusplus)
                plain /* a comment */ "/* text */"
                #elif B
                late
                #else
                last
                #endif
                #ifdef false
                macro
                #endif
                """).code();

        assertThat(code.lines().filter(line -> !line.isBlank() && !line.startsWith("#")))
                .containsExactly("maybe", "plain   \"/* text */\"", "macro");
    }

    @Test
    void cxxCountsOnlyWhereNothingButAGuardHidesIt() {
        assertThat(HeaderText.of("#ifndef A_H\nclass A;\n#endif").cxx()).isTrue();
        assertThat(HeaderText.of("#ifndef A_H\n#else\nclass A;\n#endif").cxx()).isFalse();
        assertThat(HeaderText.of("#ifdef WITH_A\nclass A;\n#endif").cxx()).isFalse();
    }

    @Test
    void quotesThatStartNoLiteralHideNoComment() {
        assertThat(SourceText.withoutComments("#error don't // a\n1'000 /* b */ R\"x(/* ) */)x\" \\ \nend"))
                .isEqualTo("#error don't  \n1'000   R\"x(/* ) */)x\" end");
    }
}
