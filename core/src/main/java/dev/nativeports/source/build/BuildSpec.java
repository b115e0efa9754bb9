package dev.nativeports.source.build;

import dev.nativeports.api.Nearest;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.template.PlaceholderSyntax;
import dev.nativeports.library.BuildMacros;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.library.Tool;
import dev.nativeports.platform.Linkage;
import dev.nativeports.process.Machine;
import dev.nativeports.source.EntryConsistencyCheck;
import dev.nativeports.source.SourceEntry;
import dev.nativeports.source.SourcesCheck;
import dev.nativeports.toolchain.CompileFlags;
import dev.nativeports.toolchain.TypeFlag;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A {@code build} entry, with the target, linkage, features and dependencies to build it for.
 *
 * @param patches those that have been read, so that the build applies what the key has
 */
record BuildSpec(
        BuildEntry entry,
        SourceCode code,
        LibraryNeed need,
        Linkage linkage,
        Map<String, Library> dependencies,
        List<InstalledPort> ports,
        int index,
        Map<String, byte[]> patches) {
    private static final String FEATURE = "feature:";

    /** Finds conditions that never hold, and variables that nothing fills. */
    static void checkOptions(JsonValue entry, EntryConsistencyCheck consistency) {
        JsonPaths.select(entry, "optionsWhen")
                .forEach(when -> JsonPaths.members(when).forEach((condition, place) -> {
                    if (condition.startsWith(FEATURE)) {
                        consistency.feature(place, condition.substring(FEATURE.length()));
                    } else if (!List.of("static", "dynamic").contains(condition)) {
                        consistency.platform(place, condition);
                    }
                }));
        Set<String> dependencies = consistency.dependencies();
        Set<String> known = new TreeSet<>(Set.of("prefix"));
        dependencies.forEach(name -> known.addAll(List.of(name + ".prefix", name + ".includeDir", name + ".library")));
        Stream.of("options.*", "optionsWhen.*.*")
                .flatMap(path -> JsonPaths.strings(entry, path).stream())
                .forEach(option -> PlaceholderSyntax.OPTION
                        .in(option.string())
                        .map(PlaceholderSyntax.Found::name)
                        // A build also sees the dependencies of its dependencies, which are not known here.
                        .filter(name -> dependencies.isEmpty()
                                || !name.matches("[a-z0-9-]+[.](prefix|includeDir|library)")
                                || Nearest.to(name, known).isPresent())
                        .forEach(name -> consistency.requireAmong(option, name, known, "a variable of build options")));
    }

    BuildSystem system() {
        return BuildSystem.valueOf(entry.system().toUpperCase(Locale.ROOT));
    }

    /** Whether the code need have no rules for installing, so that what it builds is taken as it lies. */
    boolean mayNotInstall() {
        return entry.folder() != null || system() == BuildSystem.PLAIN;
    }

    List<Tool> tools() {
        return dependencies.values().stream()
                .flatMap(library -> library.tools().stream())
                .toList();
    }

    /** Whether the build finds its dependencies through the usage files, as the project's other native code does. */
    boolean readsUsageFiles() {
        return entry.folder() != null && !dependencies.isEmpty();
    }

    List<Path> includeDirs() {
        return dependencies.values().stream()
                .flatMap(library -> library.includeDirs().stream())
                .distinct()
                .toList();
    }

    /** Those that they were built with. The bindings get them, and the build's own files cannot know of them. */
    List<String> macrosOfDependencies(Machine machine) {
        return dependencies.values().stream()
                .flatMap(library -> BuildMacros.of(library.prefix(), machine::text).definitions().stream()
                        .filter(library.definitions()::contains))
                .distinct()
                .toList();
    }

    /** Those without which the build would see other types in their headers than they and the bindings do. */
    CompileFlags flagsOfDependencies() {
        return new CompileFlags(dependencies.values().stream()
                .flatMap(library -> library.compileFlags().stream())
                .filter(flag -> TypeFlag.isOne(flag) || flag.equals(CompileFlags.WITH_ASSERTIONS))
                .distinct()
                .toList());
    }

    List<Path> libraryDirs() {
        return dependencies.values().stream()
                .flatMap(library -> library.libraries().stream())
                .map(file -> Objects.requireNonNull(file.link().getParent()))
                .distinct()
                .toList();
    }

    byte[] patch(String name) {
        return patches.computeIfAbsent(name, file -> SourcesCheck.portFile(need.port(), "a patch", file));
    }

    /** With their variables in place, so the same on any machine. */
    List<String> options() {
        List<String> options = new ArrayList<>(entry.options());
        entry.optionsWhen().forEach((condition, more) -> {
            if (holds(condition)) {
                options.addAll(more);
            }
        });
        return options;
    }

    List<String> expandedOptions(Path prefix) {
        return options().stream().map(option -> expand(option, prefix)).toList();
    }

    private boolean holds(String condition) {
        return condition.startsWith(FEATURE)
                ? SourceEntry.withFeature(condition.substring(FEATURE.length()), need)
                : condition.equals(linkage.id()) || need.triplet().fits(condition);
    }

    private String expand(String option, Path prefix) {
        Map<String, Path> values = new TreeMap<>(Map.of("prefix", prefix));
        dependencies.forEach((name, library) -> {
            values.put(name + ".prefix", library.prefix());
            library.includeDirs().stream().findFirst().ifPresent(folder -> values.put(name + ".includeDir", folder));
            library.libraries().stream().findFirst().ifPresent(file -> values.put(name + ".library", file.link()));
        });
        return PlaceholderSyntax.OPTION.fill(option, found -> {
            Path value = values.get(found.name());
            if (value == null) {
                throw SourcesCheck.invalid(need.name())
                        .evidence("the option " + option + " has an unknown variable; there are " + values.keySet());
            }
            return value.toString().replace(File.separatorChar, '/');
        });
    }
}
