package dev.nativeports.ship;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.format.spdx.LicenceFiles;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of one port that go into the jar.
 *
 * @param linker absent when no bindings lead to the port, so that it is never loaded
 * @param base JavaCPP's own library, which comes with the bindings' classes
 * @param libraries a bundled fallback and what it needs from its own packages, by the names that loaders ask for
 * @param licenses by their names below the port's folder
 */
record ShippedPort(
        @Nullable Path linker,
        @Nullable Path jni,
        @Nullable Path base,
        Map<String, Path> libraries,
        Map<String, Path> licenses) {

    static final ShippedPort NOTHING = new ShippedPort(null, null, null, Map.of(), Map.of());

    static ShippedPort of(InstalledPort port, @Nullable Bindings bindings, Path linker, boolean bundle)
            throws IOException {
        Map<String, Path> libraries = new TreeMap<>();
        Map<String, Path> licenses = new TreeMap<>();
        Installation installation = port.installation();
        if (bundle && installation != null) {
            Path entry = installation.entry().toRealPath();
            Map<String, Path> all = needed(port.library());
            all.putAll(own(port.library()));
            for (Map.Entry<String, Path> library : all.entrySet()) {
                Path real = library.getValue().toRealPath();
                if (real.startsWith(entry)) {
                    libraries.put(library.getKey(), real);
                }
            }
            // A library that is linked statically is in the jar too, inside the JNI library.
            for (Path file : Trees.files(entry)) {
                String name = Trees.relative(entry, file);
                if (LicenceFiles.FOR_JAR.has(name)
                        && Files.isRegularFile(file)
                        && file.toRealPath().startsWith(entry)) {
                    licenses.put("licenses/" + name, file.toRealPath());
                }
            }
        }
        return bindings == null
                ? new ShippedPort(linker, null, null, libraries, licenses)
                : new ShippedPort(linker, bindings.jniLibrary(), base(port, bindings), libraries, licenses);
    }

    /** The port's shared libraries, by the names that loaders ask for. Stubs and archives are never loaded. */
    static Map<String, Path> own(Library library) {
        Map<String, Path> files = new LinkedHashMap<>();
        for (LibraryFile file : library.libraries()) {
            Path runtime = file.runtime();
            if (runtime != null) {
                String soname = file.soname();
                files.put(soname == null ? name(runtime) : lastSegment(soname), runtime);
            }
        }
        return files;
    }

    /** The other libraries that they need, dependencies first. */
    static Map<String, Path> needed(Library library) {
        Map<String, Path> files = new LinkedHashMap<>();
        library.runtimeClosure().forEach(needed -> files.put(lastSegment(needed.soname()), needed.path()));
        files.keySet().removeAll(own(library).keySet());
        library.libraries().stream().filter(LibraryFile::isStub).forEach(stub -> files.remove(stub.soname()));
        return files;
    }

    static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    /** Every native file, by name. */
    Map<String, Path> binaries() {
        Map<String, Path> files = new TreeMap<>(libraries);
        Stream.of(linker, jni, base).filter(Objects::nonNull).forEach(file -> files.put(name(file), file));
        return files;
    }

    Map<String, Path> besideDescriptor() {
        Map<String, Path> files = binaries();
        files.values().remove(base);
        files.putAll(licenses);
        return files;
    }

    /** A Mach-O install name is a path. */
    private static String lastSegment(String soname) {
        return soname.substring(soname.lastIndexOf('/') + 1);
    }

    private static @Nullable Path base(InstalledPort port, Bindings bindings) throws IOException {
        String platform = port.need().triplet().javacppPlatform();
        return Trees.files(bindings.classes().resolve("org/bytedeco/javacpp").resolve(platform)).stream()
                .filter(file -> name(file).matches("(lib)?jnijavacpp[.](so|dll|dylib)"))
                .findFirst()
                .orElse(null);
    }
}
