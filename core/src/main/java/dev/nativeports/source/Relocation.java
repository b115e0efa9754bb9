package dev.nativeports.source;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.DynamicStrings;
import dev.nativeports.store.Trees;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Removes the install prefix from a library's files, so that they work in any folder. */
public final class Relocation {
    private static final long LARGEST_TEXT = 1 << 20;

    private Relocation() {}

    /** Mends what {@code prefix} holds, and returns the binaries that still name the folder. */
    public static List<Path> apply(Path prefix) throws IOException {
        String old = prefix.toString().replace(File.separatorChar, '/');
        List<Path> stuck = new ArrayList<>();
        for (Path file : Trees.files(prefix)) {
            String name = String.valueOf(file.getFileName());
            if (Files.isSymbolicLink(file)) {
                Path target = Files.readSymbolicLink(file);
                if (target.startsWith(prefix)) {
                    Files.delete(file);
                    Files.createSymbolicLink(file, folderOf(file).relativize(target));
                }
                continue;
            }
            file.toFile().setWritable(true);
            if (name.endsWith(".la")) {
                // libtool's notes hold absolute paths, and nothing else reads them.
                Files.delete(file);
            } else if (name.endsWith(".pc")) {
                pkgConfig(file, old, prefix);
            } else if (name.endsWith(".cmake")) {
                replace(file, old, "${CMAKE_CURRENT_LIST_DIR}/" + Trees.relative(folderOf(file), prefix));
            } else {
                Optional<Binary> library = Binaries.describe(file)
                        .filter(found -> found.format() == Binary.Format.MACH_O && found.kind() == Binary.Kind.SHARED);
                if (library.isPresent()) {
                    InstallNames.mend(file, library.get(), prefix);
                }
                Optional<Binary> binary = DynamicStrings.describe(file);
                if (binary.isPresent()) {
                    runPath(file, binary.get().runPaths(), prefix);
                    if (Binaries.strings(file, old).stream().anyMatch(text -> !text.isEmpty())) {
                        stuck.add(prefix.relativize(file));
                    }
                }
            }
        }
        return stuck;
    }

    /** Makes a pkg-config file that names the folder {@code old} name {@code prefix}, relative to itself. */
    public static void pkgConfig(Path file, String old, Path prefix) throws IOException {
        replace(file, old, "${pcfiledir}/" + Trees.relative(folderOf(file), prefix));
    }

    /** Replaces the paths of programs in the scripts and other texts below a prefix, such as a compiler's wrapper. */
    public static void rename(Path prefix, Map<String, String> programs) throws IOException {
        for (Path file : Trees.files(prefix)) {
            if (!Files.isSymbolicLink(file) && Files.size(file) < LARGEST_TEXT) {
                String text = Files.readString(file, StandardCharsets.ISO_8859_1);
                for (Map.Entry<String, String> program : programs.entrySet()) {
                    if (text.contains(program.getKey()) && text.indexOf(0) < 0) {
                        file.toFile().setWritable(true);
                        replace(file, program.getKey(), program.getValue());
                    }
                }
            }
        }
    }

    /** File by file, since the two may lie on different file systems. */
    public static void move(Path from, Path to) throws IOException {
        for (Path file : Trees.files(from)) {
            Path target = to.resolve(from.relativize(file));
            Files.createDirectories(Objects.requireNonNull(target.getParent()));
            Files.move(file, target);
        }
    }

    private static void runPath(Path file, List<String> folders, Path prefix) throws IOException {
        List<String> relative = folders.stream()
                .map(folder -> Path.of(folder).startsWith(prefix)
                        ? ("$ORIGIN/" + Trees.relative(folderOf(file), Path.of(folder))).replaceFirst("/$", "")
                        : folder)
                .toList();
        if (!relative.equals(folders)) {
            DynamicStrings.replace(file, String.join(":", folders), String.join(":", new LinkedHashSet<>(relative)));
        }
    }

    private static void replace(Path file, String folder, String replacement) throws IOException {
        String bytes = new String(folder.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        String text = Files.readString(file, StandardCharsets.ISO_8859_1);
        String whole = "(?:(?<![\\w./}])|(?<=-[IL]))" + Pattern.quote(bytes) + "(?![\\w.-])";
        Files.writeString(
                file, text.replaceAll(whole, Matcher.quoteReplacement(replacement)), StandardCharsets.ISO_8859_1);
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNull(file.getParent());
    }
}
