package dev.nativeports.derive.install;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LibraryChoiceTest {
    /** Each group is a prefix and how many functions have it, as in {@code core:100}. */
    private static Set<String> names(String groups) {
        return Stream.of(groups.split(" ", -1))
                .map(group -> group.split(":", -1))
                .flatMap(group -> IntStream.range(0, Integer.parseInt(group[1])).mapToObj(i -> group[0] + i))
                .collect(Collectors.toSet());
    }

    private static LibraryChoice.Option library(String name, String groups, boolean listed) {
        return new LibraryChoice.Option(name, null, names(groups), listed);
    }

    @Test
    void sistersWithCommonCodeAreAllTakenButOnlyOneBuildOfEach() {
        List<LibraryChoice.Option> all = List.of(
                library("steps", "core:100 step:90", false),
                library("roots", "core:100 root:30", false),
                library("roots_plain", "core:100 root:25", false));

        assertThat(LibraryChoice.among(all, names("core:100 step:90 root:30"), "solvers"))
                .containsExactly("steps", "roots");
    }

    @Test
    void aPluginIsNotTakenForOneWordThatTheHeadersHaveByChance() {
        List<LibraryChoice.Option> all =
                List.of(library("logic", "query:50", true), library("bridge", "install:1 Java_:40", false));

        assertThat(LibraryChoice.among(all, names("query:50 install:1"), "logic"))
                .containsExactly("logic");
    }
}
