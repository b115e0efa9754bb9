package dev.nativeports.bind;

import dev.nativeports.library.InstalledPort;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NativeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A library {@code libNAME.so.1} with its header, pkg-config file and licence, in a prefix of its own. */
record DemoLibrary(Path prefix, String name) {
    static DemoLibrary in(Path prefix, String name, String version, String header, String source, String... options)
            throws IOException {
        DemoLibrary library = new DemoLibrary(prefix, name);
        Trees.write(prefix.resolve("include/" + name + ".h"), header + "\n");
        Trees.write(prefix.resolve("LICENSE"), "the terms of " + name);
        Trees.write(prefix.resolve("lib/pkgconfig/" + name + ".pc"), """
                prefix=${pcfiledir}/../..
                Name: %1$s
                Version: %2$s
                Cflags: -I${prefix}/include
                Libs: -L${prefix}/lib -l%1$s
                """.formatted(name, version));
        library.compile(source, options);
        Files.createSymbolicLink(
                prefix.resolve("lib/lib" + name + ".so"), library.file().getFileName());
        return library;
    }

    Path file() {
        return prefix.resolve("lib/lib" + name + ".so.1");
    }

    void compile(String source, String... options) throws IOException {
        NativeFiles.HOST.shared(
                file(),
                file().getFileName().toString(),
                source,
                Stream.concat(Stream.of(options), Stream.of("-lc")).toArray(String[]::new));
    }

    InstalledPort addTo(BindingsBench bench) throws IOException {
        return addTo(bench, "\"redistributable\": true");
    }

    InstalledPort addTo(BindingsBench bench, String fields) throws IOException {
        return bench.add(bench.define(name, name + ".h", name, "{}", fields), prefix);
    }
}
