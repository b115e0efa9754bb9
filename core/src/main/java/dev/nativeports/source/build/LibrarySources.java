package dev.nativeports.source.build;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.scan.MainFunction;
import dev.nativeports.platform.Linkage;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.CompileFlags;
import dev.nativeports.toolchain.CompilerRun;
import dev.nativeports.toolchain.CompilerRun.Product;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells the sources of a build's installed libraries from those of its tests, its programs and its checks. */
final class LibrarySources {
    /** Where CMake and Meson put the objects of one target. */
    private static final Pattern TARGET_FOLDER = Pattern.compile("(?:.*/)?([^/]+)[.](?:dir|p)/.*");

    private final List<CompilerRun> runs;
    private final Path work;
    private final List<Path> archives = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final Set<String> exported = new HashSet<>();

    /** A source file as one run compiled it. */
    record Compiled(Path source, CompilerRun run) {
        Path output() {
            return run.outputFor(source);
        }

        Compiled with(Collection<String> options) {
            return new Compiled(source, run.between(List.of(), List.copyOf(options)));
        }

        Optional<String> definition(String macro) {
            return Optional.ofNullable(run.definitions().get(macro));
        }

        Optional<String> meaning(String macro) {
            return definition(macro).map(Compiled::meaningOf);
        }

        /** A definition in a form that can be compared. One that is empty is taken for a switch. */
        static String meaningOf(String definition) {
            return CompileFlags.withValue(definition.replaceFirst("^(\\w+)=$", "$1"));
        }

        String name() {
            return String.valueOf(source.getFileName());
        }
    }

    LibrarySources(List<CompilerRun> runs, Path work, Path prefix) throws IOException {
        this.runs = runs;
        this.work = work;
        for (Path file : Trees.files(prefix)) {
            Binary.Kind kind = Binaries.describe(file).map(Binary::kind).orElse(null);
            if (kind == Binary.Kind.SHARED || kind == Binary.Kind.ARCHIVE) {
                names.add(stem(String.valueOf(file.getFileName())));
                exported.addAll(symbolsOf(file));
            }
            if (kind == Binary.Kind.ARCHIVE) {
                archives.add(file);
            }
        }
    }

    /** In the order of their paths. Where the build made both kinds of library, only those of this kind. */
    List<Compiled> of(Linkage linkage) {
        if (names.isEmpty()) {
            return List.of();
        }
        List<Compiled> all = runs.stream()
                .filter(run -> run.product() == Product.OBJECT || run.product() == Product.SHARED_LIBRARY)
                .flatMap(run -> run.sources().stream().map(source -> new Compiled(source, run)))
                // A build's checks delete their sources, or have them from the build system.
                .filter(each -> each.source().startsWith(work) && Files.isRegularFile(each.source()))
                .filter(each ->
                        !Trees.relative(work, each.output()).matches(".*/(CMakeScratch|CMakeTmp|meson-private)/.*"))
                .sorted(Comparator.comparing(Compiled::source).thenComparing(Compiled::output))
                .toList();
        Set<Path> shared = linkedInto(Product.SHARED_LIBRARY);
        Set<Path> programs = linkedInto(Product.PROGRAM);
        programs.addAll(besideMain(all));
        List<Compiled> own = all.stream()
                .filter(each -> !programs.contains(each.output()) || shared.contains(each.output()) || isArchived(each))
                .filter(each -> !isOfAnotherLibrary(each.output()))
                .toList();
        Set<Path> ofThisKind = own.stream()
                .filter(each -> isOfKind(each, linkage, shared))
                .map(Compiled::source)
                .collect(Collectors.toSet());
        return own.stream()
                .filter(each -> !ofThisKind.contains(each.source()) || isOfKind(each, linkage, shared))
                .toList();
    }

    private static boolean isOfKind(Compiled each, Linkage linkage, Set<Path> shared) {
        boolean dynamic = each.run().product() == Product.SHARED_LIBRARY || shared.contains(each.output());
        return dynamic == (linkage == Linkage.DYNAMIC);
    }

    private Set<Path> linkedInto(Product product) {
        return runs.stream()
                .filter(run -> run.product() == product)
                .flatMap(run -> run.objects().stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** The objects of the targets that have a {@code main}. A record that lacks the links shows programs only thus. */
    private Set<Path> besideMain(List<Compiled> all) {
        Set<String> targets = all.stream()
                .filter(each -> !names.contains(stem(target(each))) && MainFunction.isAlwaysIn(text(each.source())))
                .map(this::target)
                .collect(Collectors.toSet());
        return all.stream()
                .filter(each -> targets.contains(target(each)))
                .map(Compiled::output)
                .collect(Collectors.toSet());
    }

    private String target(Compiled each) {
        String output = Trees.relative(work, each.output());
        Matcher folder = TARGET_FOLDER.matcher(output);
        return folder.matches() ? folder.group(1) : output;
    }

    private boolean isArchived(Compiled each) {
        if (archives.isEmpty() || !Files.isRegularFile(each.output())) {
            return false;
        }
        String object = text(each.output());
        return archives.stream().anyMatch(archive -> text(archive).contains(object));
    }

    /** Such as one of helpers for the tests. An object for Windows shows no symbols, and so counts as the library's. */
    private boolean isOfAnotherLibrary(Path output) {
        Set<String> symbols = Binaries.isBinary(output) ? symbolsOf(output) : Set.of();
        // An object that is compiled for link-time optimisation has only a marker.
        return !exported.isEmpty()
                && symbols.stream().anyMatch(symbol -> !symbol.startsWith("__gnu_lto"))
                && Collections.disjoint(symbols, exported);
    }

    /** A file that cannot be read is no reason to fail the build. The probe judges those that the port uses. */
    private static Set<String> symbolsOf(Path file) {
        try {
            return Binaries.exportedSymbols(file);
        } catch (PortException e) {
            if (e.kind() == ErrorKind.BAD_BINARY) {
                return Set.of();
            }
            throw e;
        }
    }

    private static String stem(String name) {
        return name.replaceFirst("^lib", "").replaceFirst("[.].*", "");
    }

    static String text(Path file) {
        return Io.get("read " + file, () -> Files.readString(file, StandardCharsets.ISO_8859_1));
    }
}
