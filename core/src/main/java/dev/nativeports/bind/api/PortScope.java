package dev.nativeports.bind.api;

import dev.nativeports.bind.c.Declaration;
import dev.nativeports.bind.c.Origin;
import dev.nativeports.bind.c.TranslationUnit;
import dev.nativeports.port.portfile.BindingsSpec;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A translation unit, and which part of it is the port's. */
public record PortScope(TranslationUnit unit, Set<String> ownFiles, Exports exports, Pattern unwanted) {
    static PortScope of(TranslationUnit unit, Headers headers, Exports exports, BindingsSpec spec) {
        String unwanted = spec.skip().stream()
                .map(name -> Pattern.quote(name).replace("*", "\\E.*\\Q"))
                .collect(Collectors.joining("|"));
        return new PortScope(unit, headers.own(unit, exports), exports, Pattern.compile(unwanted));
    }

    boolean owns(Origin origin) {
        return ownFiles.contains(origin.file());
    }

    /** Whether the portfile leaves the name out. */
    boolean isUnwanted(String name) {
        return unwanted.matcher(name).matches();
    }

    /** A symbol of the library's headers that these words need, also through inline functions, and that nothing defines. */
    Optional<String> missingSymbol(Collection<String> words) {
        Set<String> seen = new HashSet<>(words);
        Deque<String> waiting = new ArrayDeque<>(new TreeSet<>(words));
        while (!waiting.isEmpty()) {
            Declaration used = unit.declarations().get(waiting.removeFirst());
            if (used != null && used.defined()) {
                used.uses().stream().sorted().filter(seen::add).forEach(waiting::add);
            } else if (used != null && owns(used.origin()) && !exports.isLinked(used)) {
                return Optional.of(used.name());
            }
        }
        return Optional.empty();
    }
}
