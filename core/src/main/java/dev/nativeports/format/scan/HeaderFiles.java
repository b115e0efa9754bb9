package dev.nativeports.format.scan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Recognises headers, and finds them on a search path. */
public final class HeaderFiles {
    private HeaderFiles() {}

    public static boolean isHeader(Path file) {
        return file.toString().matches(".*[.](h|hh|hpp|hxx|h[+][+])");
    }

    /** Whether it is the folder of one architecture's headers, such as {@code x86_64-linux-gnu}. */
    public static boolean isMultiarch(Path folder) {
        return folder.toFile().getName().contains("-linux-");
    }

    /** The header's file in the first of the folders that has it. */
    public static Optional<Path> locate(String header, List<Path> folders) {
        try {
            return folders.stream()
                    .map(folder -> folder.resolve(header).normalize())
                    .filter(Files::isRegularFile)
                    .findFirst();
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** The real path of a file that a compiler names, if there is one. */
    public static Optional<Path> named(String name) {
        return locate(name, List.of(Path.of(""))).map(HeaderFiles::real);
    }

    /** The path with its links followed, or as it is if it leads nowhere. */
    public static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            return file;
        }
    }
}
