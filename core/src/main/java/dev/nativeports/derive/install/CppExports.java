package dev.nativeports.derive.install;

import dev.nativeports.format.binary.QualifiedNames;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Spells a library's C++ symbols as names such as {@code space::Class::method}, which can be sought in its headers. */
public final class CppExports {
    private static final String SCOPE = "::";

    /** Such a namespace is inline, and only a macro has its name. */
    private static final Pattern VERSION = Pattern.compile("(\\w*_)?v[0-9_]+|\\w*_[0-9_]+");

    private CppExports() {}

    /** Overloads become one name, and those of C stay as they are. One in no namespace starts with {@code ::}. */
    static Set<String> readable(Set<String> symbols) {
        Set<String> names = new HashSet<>(ExportReferences.publicNames(symbols));
        for (String symbol : symbols) {
            List<String> parts = QualifiedNames.parts(symbol);
            if (!parts.isEmpty()) {
                names.add(parts.subList(0, parts.size() - 1).stream()
                                .filter(VERSION.asMatchPredicate().negate())
                                .collect(Collectors.joining(SCOPE))
                        + SCOPE
                        + parts.get(parts.size() - 1));
            }
        }
        return names;
    }

    public static boolean isCpp(String name) {
        return name.contains(SCOPE);
    }

    /** The name without its scopes. */
    static String last(String name) {
        return name.substring(name.lastIndexOf(':') + 1);
    }

    /** Its class or innermost namespace, if it has one. */
    static Optional<String> scope(String name) {
        return Optional.of(last(name.substring(0, Math.max(0, name.lastIndexOf(SCOPE)))))
                .filter(word -> !word.isEmpty());
    }
}
