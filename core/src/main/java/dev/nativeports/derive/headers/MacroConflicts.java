package dev.nativeports.derive.headers;

import dev.nativeports.derive.install.LibraryHeaders;
import dev.nativeports.format.scan.Directive;
import dev.nativeports.format.scan.SourceText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells whether including one more of a library's headers could change what the others mean. */
final class MacroConflicts {
    private static final Pattern INTRUSIVE =
            Pattern.compile("(?m)^\\s*#\\s*(undef\\b|pragma\\s+(?!once|GCC|clang|warning))");

    /** Such a macro may stand for a function of the C library. */
    private static final Pattern LOWER_CASE = Pattern.compile("_*[a-z][a-z0-9_]*");

    private final LibraryHeaders own;
    private final Set<String> defined;
    private final Map<Path, List<Definition>> byFile = new HashMap<>();
    private final Map<String, List<Definition>> byName = new HashMap<>();
    private final Map<String, Set<Path>> testers = new HashMap<>();

    /** {@code isDefault} says that it is made only if there is none yet, as an include guard is. */
    private record Definition(Path file, String name, String value, boolean isDefault) {}

    /** {@code defined} are the macros that there are without the header. */
    MacroConflicts(LibraryHeaders own, Set<String> defined) {
        this.own = own;
        this.defined = defined;
        own.files().forEach(this::read);
    }

    private void read(Path file) {
        String condition = "";
        for (Directive line : Directive.in(own.graph().code(file)).toList()) {
            if (line.is("define")) {
                String name = SourceText.words(line.argument()).findFirst().orElse("");
                String value = line.argument().substring(name.length()).strip();
                Definition found = new Definition(file, name, value, condition.equals("!" + name));
                byFile.computeIfAbsent(file, any -> new ArrayList<>()).add(found);
                byName.computeIfAbsent(name, any -> new ArrayList<>()).add(found);
            } else if (line.isConditional()) {
                condition = line.startsBranch() ? line.condition() : "";
                SourceText.words(condition)
                        .forEach(word -> testers.computeIfAbsent(word, any -> new HashSet<>())
                                .add(file));
            }
        }
    }

    boolean in(Path header) {
        return INTRUSIVE.matcher(own.graph().code(header)).find()
                || byFile.getOrDefault(header, List.of()).stream().anyMatch(this::conflicts);
    }

    private boolean conflicts(Definition one) {
        if (one.isDefault() && (one.value().isEmpty() || defined.contains(one.name()))) {
            return false;
        }
        List<Definition> rivals = byName.getOrDefault(one.name(), List.of()).stream()
                .filter(other ->
                        !other.file().equals(one.file()) && !other.value().equals(one.value()))
                .toList();
        if (LOWER_CASE.matcher(one.name()).matches()) {
            return true;
        } else if (one.isDefault()) {
            return rivals.stream().anyMatch(Definition::isDefault);
        }
        return !rivals.isEmpty()
                || defined.contains(one.name())
                || !Set.of(one.file()).containsAll(testers.getOrDefault(one.name(), Set.of()));
    }
}
