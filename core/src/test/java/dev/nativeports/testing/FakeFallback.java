package dev.nativeports.testing;

import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortId;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.source.archive.ArchiveSource;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** A small C library, really compiled and laid out as an installed fallback, with the port that describes it. */
public final class FakeFallback {
    private final String name;
    private final Path folder;
    private final Path prefix;
    private final List<InstalledPort> dependencies = new ArrayList<>();
    private final List<String> flags = new ArrayList<>();
    private Triplet triplet = Triplet.host();
    private Linkage linkage = Linkage.DYNAMIC;
    private String version = "1.2.3";
    private String description = "A library for tests";
    private String body = "return 42;";
    private String settings = "\"redistributable\": true";
    private boolean stub;

    /** The library has one function, {@code int <name>_answer(void)}, declared in {@code <name>.h}. */
    public FakeFallback(Path root, String name) {
        this.name = name;
        this.folder = root.resolve("ports").resolve(name);
        this.prefix = root.resolve("cache/a-long-enough-name-of-a-cache-entry").resolve(name);
    }

    public Path prefix() {
        return prefix;
    }

    public FakeFallback version(String value) {
        version = value;
        return this;
    }

    public FakeFallback description(String value) {
        description = value;
        return this;
    }

    public FakeFallback triplet(String value) {
        triplet = Triplet.parse(value);
        return this;
    }

    public FakeFallback linkage(Linkage value) {
        linkage = value;
        return this;
    }

    /** The function's statements, and further arguments for the compiler. */
    public FakeFallback code(String statements, String... arguments) {
        body = statements;
        flags.addAll(List.of(arguments));
        return this;
    }

    /** Fields of the portfile, in place of {@code "redistributable": true}. */
    public FakeFallback portfile(String fields) {
        settings = fields;
        return this;
    }

    public FakeFallback portFile(String file, String text) throws IOException {
        Trees.write(folder.resolve(file), text);
        return this;
    }

    /** Adds the other's answer to this one's. */
    public FakeFallback dependsOn(InstalledPort other) {
        dependencies.add(other);
        return code("return 1 + " + other.name() + "_answer();");
    }

    /** Makes it a stub that serves linking only. */
    public FakeFallback stub() {
        stub = true;
        return this;
    }

    public InstalledPort build() throws IOException {
        Path header = prefix.resolve("include/" + name + ".h");
        Trees.write(header, "int " + name + "_answer(void);\n");
        Trees.write(prefix.resolve("share/doc/LICENSE"), "Copyright 2020 The " + name + " authors\n");
        portFile(
                Portfile.FILE_NAME,
                "{\"formatVersion\": 1, " + settings + ", \"probe\": {\"header\": \"" + name
                        + ".h\", \"libraries\": [\"" + name + "\"]}}");
        LibraryNeed plain = Fixtures.need(folder, triplet);
        Port port = new Port(
                new PortId(name, triplet),
                new Version(version, 0),
                List.of("core"),
                dependencies.stream().map(other -> other.need().port().id()).toList(),
                new Port.About(description, "MIT", "https://example.org/" + name, Map.of("turbo", "windows | osx")),
                plain.port().folder());
        Library library = new Library(
                prefix,
                version,
                header,
                List.of(prefix.resolve("include")),
                linkage,
                List.of(compile()),
                List.of("-lm"),
                List.of(name.toUpperCase(Locale.ROOT) + "_GREETING=\"a b\""),
                List.of(),
                Map.of("vendor", description),
                Map.of("fastPath", true, "slowPath", false),
                List.of(),
                List.of());
        Download download =
                new Download(name + ".tar.gz", "pkg:generic/" + name + "@1", "sha256:" + Hashes.sha256(name));
        return new InstalledPort(
                new LibraryNeed(port, plain.portfile(), null, plain.sources(), null, null),
                ArchiveSource.KIND,
                library,
                new Installation(prefix, prefix, List.of(download)),
                dependencies);
    }

    /** Runs a program that must succeed, and returns what it printed. */
    public static String run(String... command) {
        Commands.Result result = Fixtures.commands().check(Command.of(command), "run " + command[0]);
        return result.out() + result.err();
    }

    private LibraryFile compile() throws IOException {
        Path lib = Files.createDirectories(prefix.resolve(stub ? "lib/stubs" : "lib"));
        Path source = folder.resolve(name + ".c");
        Trees.write(
                source,
                "#include <stdio.h>\n"
                        + dependencies.stream()
                                .map(other -> "int " + other.name() + "_answer(void);\n")
                                .collect(Collectors.joining())
                        + "int " + name + "_answer(void) { fflush(stdout); " + body + " }\n");
        String compiler = triplet.runsOn(Triplet.host()) ? "gcc" : triplet.gnuTarget() + "-gcc";
        if (linkage == Linkage.STATIC) {
            Path archive = lib.resolve("lib" + name + ".a");
            run(compiler, "-c", source.toString(), "-o", source + ".o");
            run("ar", "rcsD", archive.toString(), source + ".o");
            return new LibraryFile(name, archive, null, null);
        }
        String soname = "lib" + name + ".so.1";
        Path file = lib.resolve(soname + ".0");
        List<String> command = new ArrayList<>(List.of(
                compiler,
                "-shared",
                "-fPIC",
                "-g",
                "-Wl,--build-id=none",
                "-Wl,-soname," + soname,
                source.toString(),
                "-o",
                file.toString()));
        dependencies.forEach(
                other -> command.add(other.library().libraries().get(0).link().toString()));
        command.addAll(flags);
        run(command.toArray(String[]::new));
        Path runtime = Files.createSymbolicLink(lib.resolve(soname), file.getFileName());
        Path link = Files.createSymbolicLink(lib.resolve("lib" + name + ".so"), runtime.getFileName());
        return new LibraryFile(name, link, stub ? null : runtime, soname);
    }
}
