package dev.nativeports.ship;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The shared libraries of an install, by the names that loaders ask for. Stubs and archives are never loaded. */
public final class LoadedLibraries {
    private LoadedLibraries() {}

    public static Map<String, Path> own(Library library) {
        Map<String, Path> files = new LinkedHashMap<>();
        for (LibraryFile file : library.libraries()) {
            Path runtime = file.runtime();
            if (runtime != null) {
                files.put(file.loadedName(), runtime);
            }
        }
        return files;
    }

    /** The other libraries that they need, dependencies first. */
    static Map<String, Path> needed(Library library) {
        Map<String, Path> files = byName(library.runtimeClosure());
        files.keySet().removeAll(own(library).keySet());
        library.libraries().stream().filter(LibraryFile::isStub).forEach(stub -> files.remove(stub.soname()));
        return files;
    }

    public static Map<String, Path> byName(List<Library.Needed> closure) {
        Map<String, Path> files = new LinkedHashMap<>();
        closure.forEach(needed -> files.put(needed.fileName(), needed.path()));
        return files;
    }

    /** Of libraries by name, given by their real paths: a file's further names, each with the one that it keeps. */
    static Map<String, String> aliases(Map<String, Path> libraries) {
        Map<String, String> aliases = new TreeMap<>();
        libraries.forEach((name, file) -> {
            if (Collections.frequency(libraries.values(), file) > 1) {
                Binary binary = Binaries.read(file);
                List<String> names = libraries.keySet().stream()
                        .filter(other -> file.equals(libraries.get(other)))
                        .toList();
                String kept = names.stream()
                        .filter(other -> other.equals(binary.soname()))
                        .findFirst()
                        .orElse(names.get(0));
                if (binary.format() == Binary.Format.ELF && !kept.equals(name)) {
                    aliases.put(name, kept);
                }
            }
        });
        return aliases;
    }

    public static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    /** A Mach-O install name is a path. */
    static String lastSegment(String soname) {
        return soname.substring(soname.lastIndexOf('/') + 1);
    }
}
