package dev.nativeports.derive.install;

import dev.nativeports.probe.MachineInventory.PkgConfig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Chooses among the pkg-config modules of one package. */
record ModuleChoice(String port, List<Path> usualFolders, Function<String, Set<String>> exports) {
    /**
     * The modules of the chosen libraries, the main one first, without those that would add no flag.
     *
     * @param all the package's libraries, of which {@code libraries} were chosen
     */
    List<PkgConfig> among(List<PkgConfig> own, List<String> all, List<String> libraries) {
        Function<PkgConfig, List<String>> linked =
                module -> module.libraries().stream().filter(all::contains).toList();
        Set<String> flags = new HashSet<>();
        return (all.isEmpty() ? own : describing(libraries, own, linked))
                .stream()
                        .sorted(Comparator.comparing((PkgConfig module) -> linked.apply(module).stream()
                                        .filter(libraries::contains)
                                        .findFirst()
                                        .map(libraries::indexOf)
                                        .orElse(0))
                                .thenComparing(module -> !FuzzyNames.alike(port, module.name())))
                        .filter(module -> !isOverlay(module, usualFolders))
                        .filter(module -> {
                            Stream<String> words = words(module, "cflags", "requires", "requires.private")
                                    .filter(word -> own.stream()
                                            .noneMatch(other -> other.name().equals(word)));
                            return flags.addAll(
                                    Stream.concat(Stream.of(""), words).toList());
                        })
                        .toList();
    }

    /** Those that link only chosen libraries, and for a library that has none such, one that links further ones too. */
    private List<PkgConfig> describing(
            List<String> libraries, List<PkgConfig> own, Function<PkgConfig, List<String>> linked) {
        Function<PkgConfig, List<String>> further = module -> linked.apply(module).stream()
                .filter(name -> !libraries.contains(name))
                .toList();
        Set<String> undescribed = new HashSet<>(libraries);
        List<PkgConfig> taken = new ArrayList<>();
        for (PkgConfig module : own.stream()
                .filter(each -> !Collections.disjoint(linked.apply(each), libraries))
                .sorted(Comparator.comparing(each -> further.apply(each).size()))
                .toList()) {
            if (further.apply(module).isEmpty()
                    || (!Collections.disjoint(linked.apply(module), undescribed)
                            && further.apply(module).stream().noneMatch(name -> isRival(name, libraries)))) {
                taken.add(module);
                linked.apply(module).forEach(undescribed::remove);
            }
        }
        return own.stream().filter(taken::contains).toList();
    }

    /** Whether it is another build of what was chosen, so that its flags would be wrong. */
    private boolean isRival(String library, List<String> chosen) {
        Set<String> names = ExportReferences.publicNames(exports.apply(library));
        long repeated = names.stream()
                .filter(name -> chosen.stream().map(exports).anyMatch(other -> other.contains(name)))
                .count();
        return repeated * 2 > names.size();
    }

    /** The flags and the names of modules in some fields, without the bounds on versions. */
    static Stream<String> words(PkgConfig module, String... fields) {
        return Stream.of(fields)
                .flatMap(field ->
                        Stream.of(module.fields().getOrDefault(field, "").split("[\\s,]+", -1)))
                .filter(word -> word.matches("[-a-zA-Z].*"));
    }

    /** Whether it puts headers of its own in place of the C library's. */
    static boolean isOverlay(PkgConfig module, List<Path> usualFolders) {
        return module.includeDirs().stream()
                .anyMatch(dir -> !usualFolders.contains(dir) && Files.exists(dir.resolve("stdlib.h")));
    }
}
