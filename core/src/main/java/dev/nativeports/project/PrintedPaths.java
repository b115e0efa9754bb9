package dev.nativeports.project;

import dev.nativeports.process.Machine;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds files again by the text of their paths. A folder can list a name that no text leads back to: one with bytes that
 * the locale has no letter for, or on Windows one with a colon or a last space. Only another listing gives that file.
 */
final class PrintedPaths {
    /** What Java prints for a byte that it cannot decode. */
    private static final char UNDECODED = '\uFFFD';

    private final Map<String, Map<String, List<Path>>> listings = new HashMap<>();

    /** The {@link Machine#state} of each file that prints so, one after another in the order of their paths. */
    String state(String text) {
        StringBuilder states = new StringBuilder();
        for (Path file : all(text)) {
            states.append(Machine.state(file));
        }
        return states.toString();
    }

    Path only(String text) throws IOException {
        List<Path> files = all(text);
        if (files.size() != 1) {
            throw new IOException(files.size() + " files are called " + text);
        }
        return files.get(0);
    }

    private List<Path> all(String text) {
        try {
            return text.indexOf(UNDECODED) < 0 ? List.of(Path.of(text)) : listed(text);
        } catch (InvalidPathException e) {
            return listed(text);
        }
    }

    private List<Path> listed(String text) {
        int last = text.lastIndexOf(File.separatorChar);
        if (last < 0 || last == text.length() - 1) {
            return List.of();
        }
        // A root keeps its separator.
        String parent = text.substring(0, last == text.indexOf(File.separatorChar) ? last + 1 : last);
        Map<String, List<Path>> children = listings.get(parent);
        if (children == null) {
            children = childrenOf(all(parent));
            listings.put(parent, children);
        }
        return children.getOrDefault(text, List.of());
    }

    private static Map<String, List<Path>> childrenOf(List<Path> folders) {
        Map<String, List<Path>> byText = new HashMap<>();
        for (Path folder : folders) {
            try (Stream<Path> children = Files.list(folder)) {
                children.sorted()
                        .forEach(child -> byText.computeIfAbsent(child.toString(), any -> new ArrayList<>())
                                .add(child));
            } catch (IOException | UncheckedIOException e) {
                // What lay in it counts as missing.
            }
        }
        return byText;
    }
}
