package dev.nativeports.ship;

import dev.nativeports.library.Library;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a jar carries of a port's library. Files go by their paths below the port's folder.
 *
 * @param needed the other libraries that must be loaded before the port's own, dependencies first
 * @param privateNames by the name that a loader would ask for, the one that a library has in the jar
 * @param prefix what the libraries open by themselves, beyond what the port lists
 */
record BundledFiles(
        Map<String, Path> libraries,
        Map<String, Path> plugins,
        Map<String, Path> data,
        FileSet licences,
        List<String> needed,
        Map<String, String> privateNames,
        CarriedPrefix.Result prefix) {
    /** For a jar that is not portable, in which libraries keep their sonames. */
    static BundledFiles of(Library library, Map<String, Path> libraries, FileSet licences) {
        return new BundledFiles(
                libraries,
                Map.of(),
                Map.of(),
                licences,
                List.copyOf(LoadedLibraries.needed(library).keySet()),
                Map.of(),
                CarriedPrefix.Result.none());
    }

    /** The same, where each of these names stands for another library that is needed. */
    BundledFiles withoutAliases(Map<String, String> aliases) {
        List<String> kept = needed.stream()
                .map(name -> aliases.getOrDefault(name, name))
                .distinct()
                .toList();
        return new BundledFiles(libraries, plugins, data, licences, kept, privateNames, prefix);
    }

    BundledFiles with(Map<String, Path> listedPlugins, Map<String, Path> listedData, CarriedPrefix.Result carried) {
        return new BundledFiles(libraries, listedPlugins, listedData, licences, needed, privateNames, carried);
    }

    /** Whether a variable's value is a path below the port's folder at which nothing is carried. */
    boolean lacks(String value) {
        String start = "${folder}/";
        return value.startsWith(start)
                && !prefix.has(value.substring(start.length()))
                && Stream.of(libraries, plugins, data)
                        .flatMap(files -> files.keySet().stream())
                        .map(file -> start + file + "/")
                        .noneMatch(file -> file.startsWith(value.replaceFirst("/?$", "/")));
    }

    /** The name in the jar. */
    String name(String soname) {
        return privateNames.getOrDefault(soname, soname);
    }
}
