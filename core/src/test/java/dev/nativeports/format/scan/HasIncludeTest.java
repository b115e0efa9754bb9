package dev.nativeports.format.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.scan.HasInclude.Query;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HasIncludeTest {
    @Test
    void namesThatAreWrittenOutNeedNoMacros() {
        String text = """
                #ifndef __has_include
                #define __has_include(x) 0
                #endif
                #if defined(__has_include) && __has_include ( <a/b.h> ) /* __has_include(<no.h>) */
                #elif __has_include_next( \\
                    "c.h")
                #endif
                """;

        assertThat(HasInclude.needsMacros(text)).isFalse();
        assertThat(new HasInclude().in(text))
                .containsExactly(new Query("a/b.h", false, false), new Query("c.h", true, true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            define H <a.h>                                                 | __has_include(H)         | a.h     | false
            define H <other.h>;undef H;define H G;define G "a.h"           | __has_include(H)         | a.h     | true
            define HAS(x) (1 && __has_include(x))                          | HAS(<a.h>)               | a.h     | false
            define HAS __has_include                                       | HAS(<a.h>)               | a.h     | false
            define S(x) #x;define X(x) S(x);define NAME a.h                | __has_include(X(NAME))   | a.h     | true
            define IN(x) <DIR/x.h>;define DIR d                            | __has_include(IN(a))     | d/a.h   | false
            define V(n) <lib ## n/a.h>                                     | __has_include(V(2))      | lib2/a.h| false
            define HAS(...) __has_include(__VA_ARGS__);define ALSO(x) HAS(x) | ALSO("a.h")            | a.h     | true
            define LOOP LOOP LOOP;define LOOP <a.h>                        | __has_include(LOOP)      | a.h     | false
            """)
    void macrosOfOtherFilesAreExpanded(String directives, String condition, String name, boolean quoted) {
        String macros = "#" + directives.replace(";", "\n#") + "\n";
        String asking = "#if " + condition + "\n#endif\n";
        HasInclude queries = new HasInclude();
        queries.define(macros);

        assertThat(HasInclude.needsMacros(macros + asking)).isTrue();
        assertThat(queries.in(asking)).contains(new Query(name, quoted, false));
    }
}
