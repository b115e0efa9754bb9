package dev.nativeports.toolchain;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.scan.HasInclude;
import dev.nativeports.format.scan.Include;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.HeaderLookup.Kind;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Works out, from what compilers read, where a new header would change their result. */
final class HeaderLookups {
    private static final int SAMPLE_BYTES = 1024;

    private final CompilerDependencies reads;
    private final SearchPath path;
    private final List<Path> headers;
    private final Set<HeaderLookup> lookups = new HashSet<>();

    /** The names by which headers may have been included. */
    private final Set<String> included = new HashSet<>();

    private HeaderLookups(CompilerDependencies reads, SearchPath path) {
        this.reads = reads;
        this.path = path;
        this.headers = reads.files().stream()
                .filter(file -> !CompilerInputs.isLinked(file))
                .toList();
    }

    static Set<HeaderLookup> of(CompilerDependencies reads, SearchPath path) {
        HeaderLookups found = new HeaderLookups(reads, path);
        found.addQueries();
        found.addShadows();
        reads.vanished().forEach(file -> found.add(Kind.EXISTS, file.toString()));
        found.lookups.removeIf(lookup -> !isPath(lookup.name()));
        return found.lookups;
    }

    private void addQueries() {
        List<Path> sources =
                Stream.concat(headers.stream(), reads.own().stream()).toList();
        HasInclude queries = new HasInclude();
        if (HasInclude.needsMacros(reads.definitions())
                || sources.stream().map(HeaderLookups::text).anyMatch(HasInclude::needsMacros)) {
            queries.define(reads.definitions());
            Stream.concat(sources.stream(), reads.system().stream()).forEach(file -> queries.define(text(file)));
        }

        queries.in(reads.definitions()).forEach(this::add);
        for (Path file : sources) {
            for (HasInclude.Query query : queries.in(text(file))) {
                add(query);
                if (query.quoted() && reads.files().contains(file)) {
                    lookups.add(new HeaderLookup(Kind.BESIDE, query.name(), file));
                }
            }
        }
    }

    private void add(HasInclude.Query query) {
        add(query.next() ? Kind.COUNT : Kind.EXISTS, query.name());
        reads.flaggedFolders().stream()
                .filter(folder -> !path.headers().contains(folder))
                .forEach(folder -> add(Kind.EXISTS, folder + "/" + query.name()));
    }

    private void addShadows() {
        for (Path header : headers) {
            List<String> names = names(header, path.headers());
            names.stream().skip(1).forEach(name -> lookups.add(new HeaderLookup(Kind.ALIAS, name, header)));
            included.addAll(names);
            for (String name : names.isEmpty() ? names(header, reads.flaggedFolders()) : List.<String>of()) {
                addShadow(name);
            }
            Include.in(text(header)).forEach(include -> {
                included.add(include.name());
                if (include.quoted()) {
                    lookups.add(new HeaderLookup(Kind.BESIDE, include.name(), header));
                }
            });
        }
        reads.system().forEach(header -> names(header, reads.systemFolders()).forEach(this::addShadow));

        if (!reads.flaggedFolders().isEmpty() || !reads.lateFolders().isEmpty()) {
            reads.own().stream().flatMap(file -> Include.in(text(file))).forEach(line -> included.add(line.name()));
        }
        included.removeIf(name -> !isPath(name));
        for (String name : included) {
            reads.flaggedFolders().forEach(folder -> add(Kind.SHADOW, folder + "/" + name));
            if (reads.lateFolders().stream().anyMatch(folder -> Files.exists(folder.resolve(name)))) {
                add(Kind.SHADOW, name);
            }
        }
    }

    private void addShadow(String name) {
        included.add(name);
        add(Kind.SHADOW, name);
    }

    private void add(Kind kind, String name) {
        lookups.add(new HeaderLookup(kind, name));
    }

    /** The names of a file below some folders, the shortest first. */
    static List<String> names(Path file, Collection<Path> folders) {
        return folders.stream()
                .filter(file::startsWith)
                .sorted((a, b) -> b.getNameCount() - a.getNameCount())
                .map(folder -> Trees.relative(folder, file))
                .toList();
    }

    /** Empty for a binary file. */
    private static String text(Path file) {
        return Io.get("read " + file, () -> {
            if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
                return "";
            }
            try (InputStream in = Files.newInputStream(file)) {
                if (new String(in.readNBytes(SAMPLE_BYTES), StandardCharsets.ISO_8859_1).indexOf(0) >= 0) {
                    return "";
                }
            }
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        });
    }

    private static boolean isPath(String name) {
        try {
            return Path.of(name).getFileName() != null && !name.isEmpty();
        } catch (InvalidPathException e) {
            return false;
        }
    }
}
