package dev.nativeports.probe;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One survey's view of the files. Each look is told to the machine, except those into the cache. */
final class WatchedFiles {
    private static final int LONGEST_TEXT = 16 << 20;
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    private final Machine machine;
    private final Path cache;
    private final Map<Path, List<String>> listings = new HashMap<>();
    private final Map<Path, Binary> binaries = new HashMap<>();

    WatchedFiles(Machine machine, Path cache) {
        this.machine = machine;
        this.cache = cache;
    }

    Path watch(Path path) {
        return path.startsWith(cache) ? path : machine.watch(path);
    }

    boolean isFile(Path path) {
        return watch(path).toFile().isFile();
    }

    boolean isFolder(Path path) {
        return watch(path).toFile().isDirectory();
    }

    /** Whether the folder is there. Unlike {@link #isFolder}, a change to what it holds is not a reason to look again. */
    boolean exists(Path folder) {
        return folder.toFile().isDirectory() || isFolder(folder);
    }

    /** The names in a folder that match, the highest version first. */
    List<Path> matching(Path folder, Pattern name) {
        return listings
                .computeIfAbsent(folder, key -> {
                    String[] names = watch(folder).toFile().list();
                    return names == null ? List.of() : List.of(names);
                })
                .stream()
                .filter(child -> name.matcher(child).matches())
                .sorted(Comparator.comparing(WatchedFiles::sortable).reversed())
                .flatMap(child -> path(folder, child).stream())
                .toList();
    }

    /** The paths below {@code base} that a pattern with {@code *} names. Those without a wildcard may be missing. */
    List<Path> glob(Path base, String pattern) {
        List<Path> found = List.of(base);
        for (String step : pattern.split("/", -1)) {
            if (step.contains("*")) {
                Pattern name = Pattern.compile(
                        Arrays.stream(step.split("[*]", -1)).map(Pattern::quote).collect(Collectors.joining(".*")));
                found = found.stream()
                        .flatMap(folder -> matching(folder, name).stream())
                        .toList();
            } else if (step.equals("..")) {
                found = found.stream().map(folder -> parent(real(folder))).toList();
            } else {
                found = found.stream()
                        .flatMap(folder -> path(folder, step).stream())
                        .toList();
            }
        }
        return found;
    }

    /** A text file's content; empty when it is missing, unreadable or far too long. */
    String text(Path file) {
        try {
            return isFile(file) && Files.size(file) <= LONGEST_TEXT
                    ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                    : "";
        } catch (IOException e) {
            return "";
        }
    }

    Binary binary(Path file, Triplet target) throws Unusable {
        try {
            return binaries.computeIfAbsent(file, key -> Binaries.read(watch(file), target.architecture()));
        } catch (PortException e) {
            throw unreadable(e);
        }
    }

    static Unusable unreadable(PortException failure) {
        return new Unusable(new Defect.Unreadable(failure));
    }

    /** Text from a file or a variable as a path, if it can be one. */
    static Optional<Path> path(Path base, String text) {
        try {
            return Optional.of(base.resolve(text).normalize());
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    static Path real(Path path) {
        try {
            return path.toFile().exists() ? path.toRealPath() : path;
        } catch (IOException e) {
            return path;
        }
    }

    /** The folder above; a root is its own. */
    static Path parent(Path path) {
        return Objects.requireNonNullElse(path.getParent(), path);
    }

    static String name(Path path) {
        return Objects.toString(path.getFileName(), "");
    }

    private static String sortable(String name) {
        return DIGITS.matcher(name)
                .replaceAll(number -> "0".repeat(Math.max(0, 12 - number.group().length())) + number.group());
    }
}
