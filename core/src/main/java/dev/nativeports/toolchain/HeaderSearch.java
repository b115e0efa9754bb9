package dev.nativeports.toolchain;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.scan.SystemHeaders;
import dev.nativeports.process.Machine;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Repeats a compiler's looks for headers, with no compiler. Each place that it looks at is watched. */
final class HeaderSearch {

    private final SearchPath path;
    private final Machine machine;

    HeaderSearch(SearchPath path, Machine machine) {
        this.path = path;
        this.machine = machine;
    }

    /** How many files the lookup finds. Only {@code COUNT} gives more than one. */
    long outcome(HeaderLookup lookup) {
        List<Path> found =
                places(lookup).filter(this::isFile).map(HeaderSearch::real).toList();
        Optional<Path> first = found.stream().findFirst();
        return switch (lookup.kind()) {
            case COUNT -> found.stream().distinct().count();
            case EXISTS, SHADOW -> first.stream().count();
            case ALIAS ->
                first.filter(file -> !file.equals(real(Objects.requireNonNull(lookup.header())))).stream()
                        .count();
            case BESIDE ->
                first.filter(file -> !onThePath(lookup.name()).equals(first)).stream()
                        .count();
        };
    }

    /** Where the lookup looks. The C library's own headers do not count, since a machine with no compiler has none. */
    Stream<Path> places(HeaderLookup lookup) {
        String name = lookup.name();
        if (lookup.kind() == HeaderLookup.Kind.BESIDE) {
            return Stream.of(Objects.requireNonNull(lookup.header()).resolveSibling(name));
        }
        boolean early = lookup.kind() == HeaderLookup.Kind.SHADOW || SystemHeaders.isOfTheCLibrary(name);
        return (early ? path.beforeTheCLibrary() : path.headers())
                .stream().map(folder -> folder.resolve(name)).distinct();
    }

    private Optional<Path> onThePath(String name) {
        return path.headers().stream()
                .map(folder -> folder.resolve(name))
                .filter(this::isFile)
                .findFirst()
                .map(HeaderSearch::real);
    }

    /** Most are missing, and one folder stands for all that it lacks, so that an unchanged build has little to compare. */
    private boolean isFile(Path file) {
        Path watched = file;
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            watched = file.resolveSibling("");
            while (watched.getParent() != null && !Files.exists(watched.getParent())) {
                watched = watched.getParent();
            }
        }
        machine.watch(watched);
        return Files.isRegularFile(file);
    }

    static Path real(Path file) {
        return Io.get("read " + file, file::toRealPath);
    }
}
