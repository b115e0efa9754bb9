package dev.nativeports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WindowsArgumentsTest {
    @Test
    void aQuoteIsEscapedWithTheBackslashesBeforeIt() {
        assertThat(WindowsArguments.escaped("{\"a\":1}")).isEqualTo("{\\\"a\\\":1}");
        assertThat(WindowsArguments.escaped("a\\b\\\"c")).isEqualTo("a\\b\\\\\\\"c");
    }

    @Test
    void aWildcardIsQuotedUnlessJavaWillDoIt() {
        assertThat(WindowsArguments.escaped("*.xml")).isEqualTo("\"*.xml\"");
        assertThat(WindowsArguments.escaped("a?\\")).isEqualTo("\"a?\\\\\"");
        assertThat(WindowsArguments.escaped("my *\\")).isEqualTo("my *\\");
    }
}
