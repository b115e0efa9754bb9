package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How the copy of a shared library is named, and how it finds the libraries that it needs.
 *
 * @param name the copy's file name, which becomes its soname, or its install name after {@code @rpath/}
 * @param needed the new file name of a needed library, by the last segment of its present name. Others stay.
 * @param folders what replaces the run paths, each relative to the copy's own folder. A DLL has none.
 * @param prefix where the library was installed, if its strings may name that folder
 * @param place where the copy has a path that lay below the prefix, both without the leading slash
 */
public record Relinking(
        String name,
        Map<String, String> needed,
        List<String> folders,
        @Nullable Path prefix,
        UnaryOperator<String> place) {
    public Relinking {
        needed = Map.copyOf(needed);
        folders = List.copyOf(folders);
    }

    /** For a copy whose folder is not known, and whose paths get their usual places on a system. */
    public Relinking(String name, Map<String, String> needed, List<String> folders, @Nullable Path prefix) {
        this(name, needed, folders, prefix, PrefixPaths::systemPlace);
    }

    Optional<String> renamed(String library) {
        return Optional.ofNullable(needed.get(library.substring(library.lastIndexOf('/') + 1)));
    }

    /** The folders, after the word that a format has for the library's own folder. */
    List<String> runPaths(String origin) {
        return folders.stream()
                .map(folder -> folder.equals(".") ? origin : origin + "/" + folder)
                .distinct()
                .toList();
    }

    /** Gives each path below the prefix its new place, and says whether there was one. */
    boolean relocate(FileRegion file) throws IOException {
        return prefix != null && PrefixPaths.relocate(file, prefix, place);
    }
}
