package dev.nativeports.format.template;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class PlaceholderSyntaxTest {
    @Test
    void eachSyntaxLeavesTheOthersAlone() {
        String text = "${a} {b} {c.version}";

        assertThat(PlaceholderSyntax.OPTION.fill(text, found -> "$1${a}")).isEqualTo("$1${a} {b} {c.version}");
        assertThat(PlaceholderSyntax.DEPENDENCY.in(text).map(PlaceholderSyntax.Found::name))
                .containsExactly("b", "c");
        assertThat(PlaceholderSyntax.TEXT.in(text)).isEmpty();
    }

    @Test
    void aPlaceNeedsEveryVersionThatItNames() {
        PlaceTemplate place = new PlaceTemplate("${HOME}/cuda-{cuda.version}");

        assertThat(place.withVersions(port -> Optional.empty())).isEmpty();
        assertThat(place.withVersions(port -> Optional.of("12.4")).flatMap(PlaceTemplate::anchor))
                .contains(new PlaceTemplate.Anchor(true, "HOME", "cuda-12.4"));
    }
}
