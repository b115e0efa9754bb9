package dev.nativeports.source.build;

import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Installs what a build made, for code that has no rules for installing. */
final class BuildProducts {
    /** The time of a compiled file that came with the code. Make takes the epoch itself for a missing file. */
    static final FileTime LONG_AGO = FileTime.from(Instant.parse("1980-01-01T00:00:00Z"));

    private static final Pattern LIBRARY = Pattern.compile(".+[.](so([.][0-9]+)*|dylib|dll|a|lib)");
    private static final Pattern OBJECT = Pattern.compile(".+[.](o|obj|lo|la)");
    private static final Pattern HEADER = Pattern.compile(".+[.](h|hh|hpp|hxx|inc|inl|def)");
    private static final Pattern SCRATCH = Pattern.compile("(.*/)?(CMakeFiles|meson-private|[^/]+[.]p)/.*");

    private BuildProducts() {}

    static boolean isCompiled(Path file) {
        return is(LIBRARY, file) || is(OBJECT, file);
    }

    /** Gives a prefix that lacks them the libraries and the headers of the source folder and the build's. */
    static void complete(BuildJob job, Path prefix) throws IOException {
        List<Path> folders = List.of(job.source(), job.buildFolder());
        List<Path> installed = Trees.files(prefix);
        if (installed.stream().noneMatch(file -> is(LIBRARY, file))) {
            for (Path folder : folders) {
                for (Path file : find(folder, LIBRARY)) {
                    if (!Files.getLastModifiedTime(file).equals(LONG_AGO)) {
                        String name = String.valueOf(file.getFileName());
                        copy(
                                job,
                                file,
                                prefix.resolve(name.endsWith(".dll") ? "bin" : "lib")
                                        .resolve(name));
                    }
                }
            }
        }
        if (installed.stream().noneMatch(file -> is(HEADER, file))) {
            for (Path folder : folders) {
                Path top = Files.isDirectory(folder.resolve("include")) ? folder.resolve("include") : folder;
                for (Path file : find(top, HEADER)) {
                    copy(job, file, prefix.resolve("include").resolve(top.relativize(file)));
                }
            }
        }
    }

    private static List<Path> find(Path folder, Pattern names) throws IOException {
        return Trees.files(folder).stream()
                .filter(file -> is(names, file) && Files.isRegularFile(file))
                .filter(file -> !SCRATCH.matcher(Trees.relative(folder, file)).matches())
                .toList();
    }

    /** A link to a sibling, such as from a library's name to its soname, stays one. */
    private static void copy(BuildJob job, Path file, Path target) throws IOException {
        Files.createDirectories(Objects.requireNonNull(target.getParent()));
        if (Files.isSymbolicLink(file) && Files.readSymbolicLink(file).getNameCount() == 1) {
            Files.copy(file, target, StandardCopyOption.REPLACE_EXISTING, LinkOption.NOFOLLOW_LINKS);
        } else if (ThinArchives.isThin(file)) {
            ThinArchives.copy(job, file, target);
        } else {
            Files.copy(file, target, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private static boolean is(Pattern names, Path file) {
        return names.matcher(String.valueOf(file.getFileName())).matches();
    }
}
