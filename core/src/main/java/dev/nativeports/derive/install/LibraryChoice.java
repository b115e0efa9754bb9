package dev.nativeports.derive.install;

import dev.nativeports.format.binary.Binary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses among the libraries of one package. Where several are builds of one interface, a process may have only one. */
final class LibraryChoice {
    /** A plugin exports a few entry points. A library with more may have names that only macros spell. */
    private static final int MOST_IN_A_PLUGIN = 8;

    /** Sisters may each have a copy of their common code, and still an interface of their own. */
    private static final int FEWEST_OF_A_SISTER = 20;

    private LibraryChoice() {}

    /**
     * A library that could be linked.
     *
     * @param binary absent when its file cannot be read
     * @param listed whether a pkg-config file of the package names it
     */
    record Option(String name, @Nullable Binary binary, Set<String> exports, boolean listed) {
        boolean isShared() {
            return binary != null && binary.kind() != Binary.Kind.ARCHIVE;
        }

        boolean needs(Option other) {
            return binary != null
                    && other.binary != null
                    && binary.needed().contains(String.valueOf(other.binary.soname()));
        }
    }

    /**
     * The names to link, the main one first.
     *
     * @param mentioned the exports that the package's headers name
     */
    static List<String> among(List<Option> all, Set<String> mentioned, String port) {
        boolean shared = all.stream().anyMatch(Option::isShared);
        boolean anyListed = all.stream().anyMatch(Option::listed);
        Map<String, Set<String>> offers = new HashMap<>();
        all.forEach(option -> offers.put(option.name(), ExportReferences.publicNames(option.exports())));
        Function<Option, Set<String>> offered = option -> offers.getOrDefault(option.name(), Set.of());
        Comparator<Option> fullest = Comparator.comparing((Option option) -> -offered.apply(option).stream()
                        .filter(mentioned::contains)
                        .count())
                .thenComparing(option -> !option.listed())
                .thenComparing(option -> !FuzzyNames.alike(port, option.name()))
                .thenComparing(option -> option.name().length());
        List<Option> pool = all.stream()
                .filter(option ->
                        !shared || (option.isShared() && !offered.apply(option).isEmpty()))
                .filter(option -> !isPlugin(option, offered.apply(option), mentioned, anyListed))
                .toList();
        // A library that its sisters load anyway goes before one that bundles it.
        Comparator<Option> order = Comparator.comparing(
                        (Option option) -> pool.stream().noneMatch(other -> other.needs(option)))
                .thenComparing(fullest);
        List<Option> taken = new ArrayList<>();
        List<Option> rivals = new ArrayList<>();
        Set<String> covered = new HashSet<>();
        for (Option option : pool.stream().sorted(order).toList()) {
            Set<String> names = offered.apply(option);
            if (taken.stream().anyMatch(other -> sameFile(option, other))) {
                continue;
            }
            long news = names.stream()
                    .filter(name -> mentioned.contains(name) && !covered.contains(name))
                    .count();
            boolean sister = news >= FEWEST_OF_A_SISTER
                    && taken.stream().noneMatch(other -> isMostlyOf(names, offered.apply(other)));
            if ((names.stream().filter(covered::contains).count() * 2 > names.size() && !sister)
                    || rivals.stream().anyMatch(option::needs)) {
                rivals.add(option);
            } else {
                taken.add(option);
                covered.addAll(names);
            }
        }
        if (taken.isEmpty()) {
            all.stream().min(fullest).ifPresent(taken::add);
        }
        return taken.stream()
                .sorted(Comparator.comparing((Option option) ->
                                !FuzzyNames.bare(port.replaceFirst("-dev$", "")).equals(FuzzyNames.bare(option.name())))
                        .thenComparing(option -> !FuzzyNames.alike(port, option.name()))
                        .thenComparing(fullest))
                .map(Option::name)
                .toList();
    }

    /** Whether a library is another one with some additions. */
    private static boolean isMostlyOf(Set<String> names, Set<String> other) {
        long common = other.stream().filter(names::contains).count();
        return common * 2 > names.size() && common * 10 >= other.size() * 9L;
    }

    /** The headers hardly name what it exports. One word, such as "install", may be there by chance. */
    private static boolean isPlugin(Option option, Set<String> offered, Set<String> mentioned, boolean othersListed) {
        long named = option.exports().stream().filter(mentioned::contains).count();
        boolean small = offered.size() <= MOST_IN_A_PLUGIN;
        return !option.listed() && mentioned.size() > named && (small ? named == 0 : othersListed && named <= 1);
    }

    private static boolean sameFile(Option one, Option other) {
        return one.binary() != null && one.binary().equals(other.binary());
    }
}
