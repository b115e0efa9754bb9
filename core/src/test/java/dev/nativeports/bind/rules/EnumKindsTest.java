package dev.nativeports.bind.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.c.Enumeration;
import dev.nativeports.format.c.TranslationUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnumKindsTest {
    @ParameterizedTest
    @CsvSource({
        "kind, 0 1 2, false",
        "flags, 0 1 2 3, false",
        "kind, 0 1, false",
        "kind, 0, false",
        "kind, 1 2 3, false",
        "kind, 1 2 3 4 5, false",
        "kind, 0 1 2 3 4 6, false",
        "kind, -1 0 1 2, false",
        "kind, 0 1 2 2147483647, false",
        "kind, 100 101 200, false",
        "kind, 0 1 4 10, false",
        "kind, 1 2, true",
        "kind, 1 2 4, true",
        "kind, 0 1 2 4, true",
        "kind, 1 2 4 7, true",
        "kind, 1 2 4 8 16 24, true",
        "kind, 1 2147483648, true",
        "open_flags, 1 2 3, true",
        "event_mask, 3 12 48, true"
    })
    void flagsAreToldByTheirValuesAndName(String name, String numbers, boolean flags) {
        assertThat(EnumKinds.isFlags(named(name, "A", numbers))).isEqualTo(flags);
    }

    @Test
    void oneThatIsWrittenWithShiftsIsFlagsEvenIfItCountsUp() {
        assertThat(EnumKinds.isFlags(named("kind", "NONE = 0, A = 1 << 0, B = (1u << 1)", "0 1 2")))
                .isTrue();
        assertThat(EnumKinds.isFlags(named("kind", "NONE, A, B, LAST = 1 << 30", "0 1 2 3")))
                .isFalse();
    }

    private static EnumKinds.Named named(String name, String constants, String numbers) {
        Enumeration type = TranslationUnit.parse("enum " + name + " {" + constants + "};")
                .enums()
                .get(0);
        return new EnumKinds.Named(
                name,
                type,
                type.origin(),
                Stream.of(numbers.split(" ")).collect(Collectors.toMap(number -> number, Long::valueOf)));
    }
}
