package dev.nativeports.toolchain;

import dev.nativeports.process.Commands;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What a compiler brings to every file.
 *
 * @param folders where it looks for headers, in order
 * @param macros those without parameters
 */
public record CompilerDefaults(List<Path> folders, Map<String, String> macros) {
    private static final Pattern DEFINITION = Pattern.compile("(?m)^#define (\\w+) (.*?)\\r?$");

    /** Reads the output of {@code -E -dM -v}. */
    public static CompilerDefaults of(Commands.Result result) {
        Map<String, String> macros = new TreeMap<>();
        DEFINITION.matcher(result.out()).results().forEach(found -> macros.put(found.group(1), found.group(2)));
        return new CompilerDefaults(folders(result), macros);
    }

    /** The folders in the output of {@code -E -v}. */
    static List<Path> folders(Commands.Result result) {
        return result.err()
                .lines()
                .dropWhile(text -> !text.startsWith("#include <"))
                .filter(text -> text.startsWith(" "))
                .map(text -> new File(text.strip().replace(" (framework directory)", "")))
                .filter(File::isDirectory)
                .map(File::toPath)
                .toList();
    }
}
