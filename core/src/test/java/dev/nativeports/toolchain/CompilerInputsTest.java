package dev.nativeports.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.store.ChecksummedTable;
import dev.nativeports.store.LateInputs;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The compiler has read {@code second/lib/lib.h} and the C library's {@code stdio.h}. */
class CompilerInputsTest {
    @TempDir
    Path folder;

    private Machine machine;
    private Path list;

    @BeforeEach
    void prepare() throws IOException {
        machine = new Machine(Map.of(), folder);
        list = Files.createDirectory(folder.resolve("entry")).resolve(LateInputs.FILE);
        write("usr/include/stdio.h", "");
        write("second/lib/lib.h", "");
        write("first/twice.h", "");
    }

    private Path write(String name, String text) throws IOException {
        Trees.write(folder.resolve(name), text);
        return folder.resolve(name);
    }

    private CompilerInputs inputs(boolean needsList) {
        List<Path> folders =
                Stream.of("first", "second/lib", "second").map(folder::resolve).toList();
        return new CompilerInputs(
                machine, List.of(SearchPath.after(folders, List.of(), Triplet.host(), machine)), needsList);
    }

    private void writeList(CompilerInputs inputs) throws IOException {
        CompilerDependencies reads = new CompilerDependencies(
                Set.of(folder.resolve("second/lib/lib.h")),
                Set.of(folder.resolve("usr/include/stdio.h")),
                Set.of(),
                List.of(),
                List.of(folder.resolve("usr/include")),
                Set.of(),
                Set.of(),
                "#define GIVEN <given.h>\n");
        inputs.write(list.getParent(), List.of(reads), Instant.now());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            if __has_include(<more.h>)        | usr/include/more.h         | more.h
            if __has_include(<a/b/more.h>)    | first/a/b/more.h           | a/b/more.h
            if __has_include("../near.h")     | second/near.h              | ../near.h
            if __has_include(GIVEN)           | second/given.h             | given.h
            if __has_include_next(<twice.h>)  | usr/local/include/twice.h  | twice.h
            include "twice.h"                 | second/lib/twice.h         | twice.h
            include <stdio.h>                 | first/stdio.h              | stdio.h
            pragma once                       | first/lib/lib.h            | lib/lib.h
            """)
    void aNewHeaderIsNoticedByTheEntryAndByTheMemo(String directive, String appears, String name) throws IOException {
        write("second/lib/lib.h", "#" + directive + "\n");
        writeList(inputs(true));
        machine = new Machine(Map.of(), folder);
        assertThat(inputs(true).difference(list)).isEmpty();
        Map<Path, String> watched = machine.watched();

        write(appears, "");

        assertThat(inputs(true).difference(list)).contains(name + ", which it did not find");
        assertThat(watched.entrySet())
                .anyMatch(then -> !Machine.state(then.getKey()).equals(then.getValue()));
    }

    @Test
    void aHeaderThatWasOnlyAskedForIsMissed() throws IOException {
        write("second/lib/lib.h", "#if __has_include(<twice.h>)\n");
        writeList(inputs(true));

        Files.delete(folder.resolve("first/twice.h"));

        assertThat(inputs(true).difference(list)).contains("twice.h, which is not here");
    }

    @Test
    void aMachineWithoutTheCLibrarysHeadersIsServed() throws IOException {
        write("second/lib/lib.h", "#if __has_include(<stdio.h>)\n#include \"stdio.h\"\n");
        writeList(inputs(true));

        Files.delete(folder.resolve("usr/include/stdio.h"));
        write("first/unrelated.h", "");

        assertThat(inputs(true).difference(list)).isEmpty();
    }

    @Test
    void anEntryWhoseKeyedFileChangedMeanwhileIsNeverUsedAgain() throws IOException {
        Path preset = write("Preset.java", "one");
        CompilerInputs inputs = inputs(true);
        inputs.keyedBy(Stream.of(preset));
        write("Preset.java", "other");

        writeList(inputs);
        write("Preset.java", "one");

        assertThat(inputs(true).difference(list)).contains(preset + ", which changed while it was made");
        assertThat(list.resolveSibling(LateInputs.KEPT_HERE)).exists();
        assertThat(machine.isRepeatable()).isFalse();
    }

    @Test
    void aPublishedListWithNoLookupsStillServes() throws IOException {
        Files.write(list, ChecksummedTable.format("nativeports-read\t1\n", List.of()));

        assertThat(inputs(true).difference(list)).isEmpty();
        Files.delete(list);
        assertThat(inputs(true).difference(list)).isPresent();
    }
}
