package dev.nativeports.derive;

import dev.nativeports.derive.draft.DerivedPort;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.ExplicitSettings;
import dev.nativeports.derive.input.LibraryOrigin;
import dev.nativeports.derive.input.SourceEntries;
import dev.nativeports.port.BindingAdditions;
import dev.nativeports.source.archive.ArchiveSource;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A package that a test puts together in a prefix, and the port that is derived from it. */
final class FixturePackage {
    final TestBuild build;
    final Path prefix;
    ExplicitSettings given = ExplicitSettings.inBuildFile(List.of(), List.of());

    /** Whether the prefix's files are not known to be one package's. */
    boolean shared;

    private final List<Path> own = new ArrayList<>();

    FixturePackage(Path folder) throws IOException {
        build = new TestBuild(folder.toRealPath());
        prefix = build.folder.resolve("prefix");
    }

    FixturePackage header(String name, String text) throws IOException {
        return file("include/" + name, text);
    }

    FixturePackage file(String path, String text) throws IOException {
        Trees.write(prefix.resolve(path), text + "\n");
        own.add(prefix.resolve(path));
        return this;
    }

    /** A header of another package. */
    FixturePackage foreign(String name, String text) throws IOException {
        Trees.write(prefix.resolve("include/" + name), text + "\n");
        return this;
    }

    /** The pkg-config file of another package. */
    FixturePackage foreignModule(String name, String fields) throws IOException {
        Trees.write(
                prefix.resolve("lib/pkgconfig/" + name + ".pc"), "prefix=" + prefix + "\nVersion: 1\n" + fields + "\n");
        return this;
    }

    /** A shared library with these functions. Options go to the linker. */
    FixturePackage library(String name, String functions, String... options) throws IOException {
        String code = Stream.of(functions.split(" ", -1))
                .map(function -> "int " + function + "(void) { return 7; }\n")
                .collect(Collectors.joining());
        return code(name, code, options);
    }

    FixturePackage code(String name, String code, String... options) throws IOException {
        own.add(NativeFiles.HOST.shared(prefix.resolve("lib/lib" + name + ".so"), "lib" + name + ".so", code, options));
        return this;
    }

    String[] needing(String library) {
        return new String[] {
            "-Wl,--no-as-needed", prefix.resolve("lib/lib" + library + ".so").toString()
        };
    }

    /** Gives the settings of a request's long form. */
    void request(boolean cpp, List<String> headers, List<String> libraries) {
        given = ExplicitSettings.of(
                new BindingAdditions(headers, List.of(), List.of(), List.of(), List.of(), cpp, List.of(), libraries));
    }

    DerivedPort derive() {
        LibraryOrigin origin = shared
                ? LibraryOrigin.in(prefix)
                : new LibraryOrigin(prefix, own, new SourceEntries(ArchiveSource.KIND, List.of()), null, null, null);
        return build.wiring()
                .parts()
                .derivation()
                .derive(DerivationInput.of("acme", build.triplet, given).with(origin), null);
    }

    /** One of the port's files, with no spaces or quotes. */
    String compact(String file) {
        return derive().files().get(file).replaceAll("[\\s\"]", "");
    }

    String portfile() {
        return compact("portfile.json");
    }

    long compilerRuns() {
        return build.log.lines().stream()
                .filter(line -> line.contains(" check.c"))
                .count();
    }
}
