package dev.nativeports.derive.install;

import dev.nativeports.probe.MachineInventory.PkgConfig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Chooses among the pkg-config modules of one package. */
record ModuleChoice(String port, List<Path> usualFolders) {
    /**
     * The modules of the chosen libraries, the main one first, without those that would add no flag.
     *
     * @param all the package's libraries, of which {@code libraries} were chosen
     */
    List<PkgConfig> among(List<PkgConfig> own, List<String> all, List<String> libraries) {
        Function<PkgConfig, List<String>> linked =
                module -> module.libraries().stream().filter(all::contains).toList();
        Set<String> flags = new HashSet<>();
        return own.stream()
                .filter(module -> libraries.containsAll(linked.apply(module))
                        && (all.isEmpty() || !linked.apply(module).isEmpty()))
                .sorted(Comparator.comparing((PkgConfig module) -> linked.apply(module).stream()
                                .findFirst()
                                .map(libraries::indexOf)
                                .orElse(0))
                        .thenComparing(module -> !FuzzyNames.alike(port, module.name())))
                .filter(module -> !isOverlay(module))
                .filter(module -> {
                    Stream<String> words = Stream.of("cflags", "requires", "requires.private")
                            .flatMap(field -> Stream.of(
                                    module.fields().getOrDefault(field, "").split("[\\s,]+", -1)))
                            .filter(word -> word.matches("[-a-zA-Z].*")
                                    && own.stream()
                                            .noneMatch(other -> other.name().equals(word)));
                    return flags.addAll(Stream.concat(Stream.of(""), words).toList());
                })
                .toList();
    }

    /** Whether it puts headers of its own in place of the C library's. */
    private boolean isOverlay(PkgConfig module) {
        return module.includeDirs().stream()
                .anyMatch(dir -> !usualFolders.contains(dir) && Files.exists(dir.resolve("stdlib.h")));
    }
}
