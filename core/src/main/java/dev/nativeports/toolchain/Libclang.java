package dev.nativeports.toolchain;

import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Clang's front end as a library.
 *
 * @param headers its own, such as {@code stddef.h}
 * @param version the major one
 */
public record Libclang(Path library, Path headers, int version) {
    /** The library with the newest headers that were installed with it. */
    static Optional<Libclang> at(Path library, Machine machine) {
        if (!machine.isFile(library)) {
            return Optional.empty();
        }
        // Windows has the library in bin, and Fedora in lib64.
        return Stream.of(library, HeaderSearch.real(library))
                .flatMap(file -> Stream.of("clang", "../lib/clang").map(file::resolveSibling))
                .flatMap(folder -> machine.list(folder.normalize()).stream())
                .filter(folder -> folder.toFile().getName().matches("\\d{1,3}([.]\\d+)*")
                        && machine.isFile(folder.resolve("include/stddef.h")))
                .map(folder -> new Libclang(
                        library,
                        folder.resolve("include"),
                        Integer.parseInt(folder.toFile().getName().replaceFirst("[.].*", ""))))
                .max(Comparator.comparingInt(Libclang::version));
    }
}
