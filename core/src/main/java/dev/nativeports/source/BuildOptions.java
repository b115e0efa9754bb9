package dev.nativeports.source;

import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Linkage;
import dev.nativeports.port.portfile.SourcesSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The arguments that an entry gives its build system, for one target, linkage and set of features. */
record BuildOptions(LibraryNeed need, SourcesSpec.Build entry, Linkage linkage, Map<String, Library> dependencies) {
    private static final Pattern VARIABLE = Pattern.compile("[$][{]([^}]*)[}]");

    /** With their variables in place, so the same on any machine. */
    List<String> written() {
        List<String> options = new ArrayList<>(entry.options());
        entry.optionsWhen().forEach((condition, more) -> {
            if (EntryConditions.holds(condition, need, linkage)) {
                options.addAll(more);
            }
        });
        return options;
    }

    List<String> expanded(Path prefix) {
        return written().stream().map(option -> expand(option, prefix)).toList();
    }

    private String expand(String option, Path prefix) {
        Map<String, Path> values = new TreeMap<>(Map.of("prefix", prefix));
        dependencies.forEach((name, library) -> {
            values.put(name + ".prefix", library.prefix());
            library.includeDirs().stream().findFirst().ifPresent(folder -> values.put(name + ".includeDir", folder));
            library.libraries().stream().findFirst().ifPresent(file -> values.put(name + ".library", file.link()));
        });
        return VARIABLE.matcher(option)
                .replaceAll(found -> Matcher.quoteReplacement(Optional.ofNullable(values.get(found.group(1)))
                        .orElseThrow(() -> new EntryFields(need.name())
                                .invalid("the option " + option + " has an unknown variable; there are "
                                        + values.keySet()))
                        .toString()));
    }
}
