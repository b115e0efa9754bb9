package dev.nativeports.usage;

import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.Triplet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A port's pkg-config file, under each of its names. */
final class PkgConfigFile {
    /** Folders that the loader searches unasked. A run path with one of them would hide the other ports' folders. */
    private static final Pattern LOADER_FOLDER = Pattern.compile("(/usr)?/lib(32|64)?(/[^/]+-linux-[^/]+)?");

    static final String KEEP = "-Wl,--no-as-needed";

    private PkgConfigFile() {}

    static Map<String, String> files(InstalledPort port, NativeNames names) {
        Library library = port.library();
        List<String> lines = new ArrayList<>(List.of("prefix=" + word(CmakeText.path(library.prefix()))));
        library.includeDirs().stream()
                .limit(1)
                .forEach(folder -> lines.add("includedir=" + word(CmakeText.path(folder))));
        library.libraries().stream()
                .limit(1)
                .forEach(file -> lines.add("libdir=" + word(CmakeText.folder(file.link()))));
        lines.add("");
        lines.add("Name: " + port.name());
        lines.add("Description: " + prose(port.need().port().about().description()));
        lines.add("Version: " + prose(Objects.requireNonNullElse(library.version(), "0")));
        lines.add("Requires: "
                + port.dependencies().stream().map(InstalledPort::name).collect(Collectors.joining(", ")));
        lines.add("Cflags: "
                + words(Stream.concat(
                        library.includeDirs().stream().map(folder -> "-I" + CmakeText.path(folder)),
                        library.flagsBesideFolders())));
        lines.add("Libs: " + (mustKeepDependencies(port) ? KEEP + " " : "")
                + words(Stream.concat(
                        library.libraries().stream()
                                .flatMap(file -> link(file, port.need().triplet()))
                                .distinct(),
                        library.linkFlags().stream())));
        String text = lines.stream().map(String::stripTrailing).collect(Collectors.joining("\n", "", "\n"));
        return names.pkgConfig().stream().collect(Collectors.toMap(name -> "pkgconfig/" + name + ".pc", name -> text));
    }

    /**
     * Whether a program must itself ask for the port's dependencies, even if it calls none of them. The loader looks for
     * what a library needs along that library's run path, and not the program's.
     */
    static boolean mustKeepDependencies(InstalledPort port) {
        Set<String> loaded = port.library().runtimeClosure().stream()
                .map(Library.Needed::soname)
                .collect(Collectors.toSet());
        String own = CmakeText.folder(port.library().mainFile());
        return port.need().triplet().isLinux()
                && port.allDependencies().stream()
                        .flatMap(below -> below.library().realLibraries().stream())
                        .filter(file -> loaded.contains(file.loadedName()))
                        .map(file -> CmakeText.folder(file.code()))
                        .anyMatch(folder -> !folder.equals(own)
                                && !LOADER_FOLDER.matcher(folder).matches());
    }

    private static Stream<String> link(LibraryFile file, Triplet triplet) {
        String name = String.valueOf(file.link().getFileName());
        List<String> flags = new ArrayList<>();
        Matcher plain = Pattern.compile("lib(.+)[.](so|dylib|dll[.]a)").matcher(name);
        if (plain.matches()) {
            flags.addAll(List.of("-L" + CmakeText.folder(file.link()), "-l" + plain.group(1)));
        } else if (triplet.isLinux()) {
            // -lname would miss a versioned file, and would prefer a shared library to the archive beside it.
            flags.addAll(List.of("-L" + CmakeText.folder(file.link()), "-l:" + name));
        } else {
            flags.add(CmakeText.path(file.link()));
        }
        Path runtime = file.runtime();
        if (runtime != null
                && !triplet.isWindows()
                && !LOADER_FOLDER.matcher(CmakeText.folder(runtime)).matches()) {
            String folder = CmakeText.folder(runtime);
            flags.addAll(
                    folder.contains(",") ? List.of("-Xlinker", "-rpath=" + folder) : List.of("-Wl,-rpath," + folder));
        }
        return flags.stream();
    }

    private static String words(Stream<String> words) {
        return words.map(PkgConfigFile::word).collect(Collectors.joining(" "));
    }

    private static String word(String text) {
        return text.replaceAll("\\R", " ").replaceAll("[\\s\\\\\"'#{]", "\\\\$0");
    }

    /** The format has no portable way to quote a variable reference in prose, so a space breaks it up. */
    private static String prose(String text) {
        return text.replaceAll("\\s+", " ")
                .replace("${", "$ {")
                .replaceAll("\\\\+(?=#| ?$)", "")
                .replace("#", "\\#");
    }
}
