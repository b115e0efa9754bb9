package dev.nativeports.bind.api;

import dev.nativeports.format.Wildcards;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.c.Origin;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.format.c.UsedIdentifiers;
import dev.nativeports.port.portfile.BindingsSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A translation unit, and which part of it is the port's.
 *
 * @param overruled the macros that are the port's though they come from the command line
 * @param unlinkable names that the linker could not find
 */
public record PortScope(
        TranslationUnit unit,
        Set<String> ownFiles,
        Set<String> dependencyFiles,
        Set<String> overruled,
        Exports exports,
        Pattern unwanted,
        Set<String> unlinkable) {
    static PortScope of(
            TranslationUnit unit, Headers headers, Exports exports, BindingsSpec spec, Set<String> unlinkable) {
        return new PortScope(
                unit,
                headers.own(unit, exports),
                headers.ofDependencies(unit),
                headers.overruled(),
                exports,
                Wildcards.pattern(spec.skip()),
                unlinkable);
    }

    boolean owns(Origin origin) {
        return ownFiles.contains(origin.file());
    }

    /** Whether the portfile leaves the name out. */
    boolean isUnwanted(String name) {
        return unwanted.matcher(name).matches();
    }

    /** A symbol that this code needs, and that nothing defines. It does not need a weak one whose address it can test. */
    Optional<String> missingSymbol(UsedIdentifiers uses) {
        List<Declaration> reached = reached(uses);
        Set<String> tested = new HashSet<>(uses.uncalled());
        reached.forEach(used -> tested.addAll(used.uses().uncalled()));
        return Stream.concat(
                        reached.stream()
                                .filter(used -> !(used.isWeak() && tested.contains(used.name())))
                                .filter(used -> !used.defined() && owns(used.origin()) && !exports.isLinked(used))
                                .map(Declaration::name),
                        Stream.concat(Stream.of(uses), reached.stream().map(Declaration::uses))
                                .flatMap(code -> code.words().stream())
                                .filter(unlinkable::contains))
                .findFirst();
    }

    /**
     * The missing symbols that the compiler refers to although nothing that uses them is bound, since a header defines a
     * function that is neither static nor inline.
     */
    public Set<String> missingButEmitted() {
        return unit.declarations().values().stream()
                .filter(each -> each.defined()
                        && !each.attributes().has("static")
                        && !each.attributes().has("inline"))
                .flatMap(each -> Stream.concat(Stream.of(each), reached(each.uses()).stream()))
                .flatMap(each -> each.uses().words().stream())
                .filter(unlinkable::contains)
                .map(name -> Optional.ofNullable(unit.declarations().get(name))
                        .map(Declaration::symbol)
                        .orElse(name))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The functions and variables that code uses, also through inline functions, the nearest first. */
    public List<Declaration> reached(UsedIdentifiers uses) {
        List<Declaration> reached = new ArrayList<>();
        Set<String> seen = new HashSet<>(uses.words());
        Deque<String> waiting = new ArrayDeque<>(uses.words());
        while (!waiting.isEmpty()) {
            Declaration used = unit.declarations().get(waiting.removeFirst());
            if (used != null) {
                reached.add(used);
                used.uses().words().stream().filter(seen::add).forEach(waiting::add);
            }
        }
        return reached;
    }

    /**
     * The names that only a link can show to be missing, by their symbols: those declared and not defined, and
     * those that are called with no declaration.
     */
    public Map<String, String> foreignSymbols() {
        Map<String, String> names = new HashMap<>();
        for (Declaration each : unit.declarations().values()) {
            if (!each.defined() && !exports.has(each)) {
                names.putIfAbsent(each.symbol(), each.name());
            }
            each.uses().words().stream()
                    .filter(word -> !each.uses().uncalled().contains(word)
                            && !unit.declarations().containsKey(word))
                    .forEach(word -> names.putIfAbsent(word, word));
        }
        return names;
    }

    /** What to look up in a shared library of the port for this name, if it has such a symbol. */
    public Optional<String> sharedSymbol(String name) {
        return Optional.ofNullable(unit.declarations().get(name)).flatMap(exports::sharedSymbol);
    }

    /** The name of a function or variable in the library, without a platform's prefix. */
    public String symbol(String name) {
        return Optional.ofNullable(unit.declarations().get(name))
                .map(exports::symbol)
                .orElse(name);
    }

    /** Whether the headers declare as weak what a shared library has. A linker does not count that as a use of the library. */
    public boolean hasWeakExports() {
        return unit.declarations().values().stream()
                .anyMatch(each -> each.isWeak() && exports.isLinked(each) && !exports.isInArchive(each));
    }

    /** The same symbols of static libraries, from which a linker takes nothing for a weak reference. */
    public List<String> weakInArchives() {
        return unit.declarations().values().stream()
                .filter(each -> each.isWeak() && !each.defined() && !each.isThreadLocal() && exports.isInArchive(each))
                .map(exports::symbol)
                .toList();
    }
}
