package dev.nativeports.probe;

import dev.nativeports.api.PortException;
import dev.nativeports.format.Wildcards;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.process.Machine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The probe's access to files. Every read outside the cache is recorded in the {@link Machine}, so that a later build
 * notices changes.
 */
final class WatchedFiles {
    private static final int LONGEST_TEXT = 16 << 20;
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    private final Machine machine;
    private final Path cache;
    private final String architecture;
    private final Map<Path, List<String>> listings = new HashMap<>();
    private final Map<Path, Binary> binaries = new HashMap<>();

    WatchedFiles(Machine machine, Path cache, String architecture) {
        this.machine = machine;
        this.cache = cache;
        this.architecture = architecture;
    }

    Path watch(Path path) {
        return isCached(path) ? path : machine.watch(path);
    }

    boolean isCached(Path path) {
        return path.startsWith(cache);
    }

    boolean isFile(Path path) {
        return watch(path).toFile().isFile();
    }

    /** The file that text from a file or a variable names, if it is there. */
    Optional<Path> file(Path base, String text) {
        return path(base, text).filter(this::isFile);
    }

    /** Whether the folder is there. A change to what it holds is not a reason to look again. */
    boolean exists(Path folder) {
        return folder.toFile().isDirectory() || watch(folder).toFile().isDirectory();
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
            found = found.stream().flatMap(folder -> follow(folder, step)).toList();
        }
        return found;
    }

    private Stream<Path> follow(Path folder, String step) {
        if (step.contains("*")) {
            return matching(folder, Wildcards.pattern(List.of(step))).stream();
        }
        return step.equals("..") ? Stream.of(parent(real(folder))) : path(folder, step).stream();
    }

    List<PcFile> pcFiles(List<Path> dirs, List<String> names) {
        return dirs.stream()
                .filter(dir -> !names.isEmpty() && exists(dir))
                .flatMap(dir -> names.stream().flatMap(name -> file(dir, name + ".pc").stream()))
                .map(file -> PcFile.parse(file, text(file)))
                .toList();
    }

    /** Where stated folders are now that their install lies at {@code prefix}: the longest tail that exists there. */
    List<Path> relocated(Path prefix, List<Path> stated) {
        List<Path> found = new ArrayList<>();
        for (Path folder : stated) {
            int names = folder.getNameCount();
            Stream<Path> options = folder.startsWith(prefix)
                    ? Stream.of(folder)
                    : IntStream.range(0, names).mapToObj(start -> prefix.resolve(folder.subpath(start, names)));
            options.filter(this::exists).findFirst().ifPresent(found::add);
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

    Binary binary(Path file) throws UnusableInstallException {
        try {
            return binaries.computeIfAbsent(file, key -> Binaries.read(watch(file), architecture));
        } catch (PortException e) {
            throw new UnusableInstallException(new InstallDefect.Unreadable(e));
        }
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
