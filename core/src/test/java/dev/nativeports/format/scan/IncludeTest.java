package dev.nativeports.format.scan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class IncludeTest {
    @Test
    void aHeaderMayIncludeWhatAConditionOrAMacroNamesButNotWhatACommentDoes() {
        String text = """
                /** As in:
                    #include <all/modules.hpp>
                 */
                // #include "old.h"
                #ifdef WITH_MORE
                #include <lib/more.h> // why
                #endif
                #define LIB_PART "lib/part.h"
                """;

        assertThat(Include.possiblyIn(text)).map(Include::name).containsExactly("lib/more.h", "lib/part.h");
    }
}
