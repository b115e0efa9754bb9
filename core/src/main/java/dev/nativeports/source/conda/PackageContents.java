package dev.nativeports.source.conda;

import dev.nativeports.format.archive.Archives;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.SymbolVersion;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The shared libraries in a conda package, and what they need.
 *
 * @param empty whether it has no files, as a package that only steers the solver
 * @param onlyData whether it has files, and no library, program or header among them
 */
record PackageContents(SolvedPackage origin, boolean empty, boolean onlyData, List<Loadable> libraries) {
    private static final Pattern LIBRARY = Pattern.compile("(?i).*[.](so([.][\\w.]+)?|dylib|dll|lib|dll[.]a)");
    private static final Pattern CODE = Pattern.compile("(.*/)?(s?bin|include|lib|lib64|libexec|site-packages)/.*");
    private static final Pattern USUAL_FOLDER = Pattern.compile("(.*/)?(lib|lib64|bin|x64)/[^/]+");

    /** Where interpreters keep their modules, which they alone open. */
    private static final Pattern INTERPRETERS = Pattern.compile(
            "(?i)(.*/)?((site|dist)-packages|node_modules|lib/(python[0-9.]*t?|perl[0-9]*|ruby|lua|R))/.*");

    /** Where a library lies, which tells who opens it. */
    enum Place {
        /** In a folder that a loader searches. */
        SEARCHED,
        /** Below those, for the package's libraries to open. */
        PLUGIN,
        /** Among the modules of another language, which may link to all that the package has. */
        INTERPRETER;

        static Place of(String path) {
            if (USUAL_FOLDER.matcher(path).matches()) {
                return SEARCHED;
            }
            return INTERPRETERS.matcher(path).matches() ? INTERPRETER : PLUGIN;
        }
    }

    /**
     * A shared library, or a link or an import library that stands for one.
     *
     * @param loads the names of the files that it leads to
     * @param glibc the newest version of glibc's symbols that it uses
     */
    record Loadable(
            String fileName,
            Place place,
            List<String> loads,
            @Nullable String glibc) {

        /** Whether it is the library that a linker or a loader takes for a name such as {@code z}. */
        boolean isNamed(String library) {
            return place == Place.SEARCHED
                    && fileName.matches("(?i)(lib)?" + Pattern.quote(library)
                            + "([.]lib|[.]dll[.]a|[.]so[.0-9]*|[.0-9]*[.]dylib|([-_][0-9]+)*[.]dll)");
        }
    }

    /** Reads a package by unpacking it into {@code folder}, which is deleted afterwards. */
    static PackageContents read(SolvedPackage origin, Path file, Path folder) throws IOException {
        Archives.unpack(file, folder);
        Trees.delete(folder.resolve("info"));
        List<Path> files = Trees.files(folder);
        List<Loadable> libraries = new ArrayList<>();
        for (Path one : files) {
            if (LIBRARY.matcher(one.toFile().getName()).matches()) {
                loadable(one, Place.of(Trees.relative(folder, one))).ifPresent(libraries::add);
            }
        }
        boolean onlyData = !files.isEmpty()
                && libraries.isEmpty()
                && files.stream()
                        .noneMatch(
                                one -> CODE.matcher(Trees.relative(folder, one)).matches());
        Trees.delete(folder);
        return new PackageContents(origin, files.isEmpty(), onlyData, libraries);
    }

    String name() {
        return origin.name();
    }

    List<Loadable> named(List<String> names) {
        return libraries.stream()
                .filter(library -> names.stream().anyMatch(library::isNamed))
                .toList();
    }

    private static Optional<Loadable> loadable(Path file, Place place) throws IOException {
        String name = file.toFile().getName();
        if (Files.isSymbolicLink(file)) {
            String target = Files.readSymbolicLink(file).toFile().getName();
            return Optional.of(new Loadable(name, place, List.of(target), null));
        } else if (!Binaries.isBinary(file)) {
            return Optional.empty();
        }
        Binary binary = Binaries.read(file);
        if (binary.kind() == Binary.Kind.IMPORT_LIBRARY) {
            return Optional.of(new Loadable(name, place, List.of(String.valueOf(binary.soname())), null));
        }
        List<String> loads = binary.needed().stream()
                // A path is the system's own file, whatever a package has of that name.
                .filter(needed -> !needed.startsWith("/"))
                .map(needed -> needed.substring(needed.lastIndexOf('/') + 1))
                .toList();
        SymbolVersion glibc = SymbolVersion.newest(binary.neededVersions().values().stream()
                        .flatMap(List::stream)
                        .toList())
                .get("GLIBC");
        return Optional.of(new Loadable(name, place, loads, glibc == null ? null : glibc.number()));
    }
}
