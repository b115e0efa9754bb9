package dev.nativeports.prefix;

import dev.nativeports.format.ShellWords;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.DynamicStrings;
import dev.nativeports.format.binary.ElfCopy;
import dev.nativeports.format.binary.PrefixPaths;
import dev.nativeports.format.binary.Relinking;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.ship.LoadedLibraries;
import dev.nativeports.source.BuiltPrefix;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Copies an install's binaries into a prefix, and relinks them to find each other by relative paths. */
final class BinaryCopies {

    private final Prefix prefix;
    private final @Nullable String installedAt;
    private final StagingFolder staging;
    private final Map<String, Map<String, Path>> originals;

    /**
     * @param installedAt the prefix's absolute path, where that is fixed
     * @param originals by port, the shared libraries that were copied, by their names
     */
    BinaryCopies(
            Prefix prefix,
            @Nullable String installedAt,
            StagingFolder staging,
            Map<String, Map<String, Path>> originals) {
        this.prefix = prefix;
        this.installedAt = installedAt;
        this.staging = staging;
        this.originals = originals;
    }

    Prefix prefix() {
        return prefix;
    }

    /** The files that a port's copied libraries were made from, by name. */
    Map<String, Path> originalsOf(InstalledPort port) {
        return originals.getOrDefault(port.name(), Map.of());
    }

    /** Where a path of an install belongs in a prefix that has one folder of libraries. */
    static String flat(String relative) {
        return relative.replaceFirst("^usr/", "").replaceFirst("^lib(64)?(/[^/]+-linux-[^/]+)?(?=/|$)", "lib");
    }

    static String libraryFolder(InstalledPort port) {
        return port.need().triplet().isWindows() ? "bin" : "lib";
    }

    void library(InstalledPort port, String name, Path file) throws IOException {
        if (!prefix.libraries().add(name)) {
            return;
        }
        String path = libraryFolder(port) + "/" + name;
        for (Map.Entry<String, Path> copied :
                originals.getOrDefault(port.name(), Map.of()).entrySet()) {
            // Two copies of one library would each have their own state.
            if (port.need().triplet().isLinux()
                    && prefix.libraries().contains(copied.getKey())
                    && Files.isSameFile(copied.getValue(), file)) {
                prefix.runtime().link(path, copied.getKey());
                return;
            }
        }
        shared(port, path, name, file);
    }

    /** Any file, unless the prefix has that path. A link to a sibling stays one. */
    void file(InstalledPort port, String path, Path file) throws IOException {
        if (prefix.runtime().has(path)) {
            return;
        }
        Optional<Binary> binary = DynamicStrings.describe(file.toRealPath());
        if (Files.isSymbolicLink(file)
                && path.matches(".*[.]so[.0-9]*")
                && Files.readSymbolicLink(file).getNameCount() == 1) {
            String target = Files.readSymbolicLink(file).toString();
            prefix.runtime().link(path, target);
            file(port, path.substring(0, path.lastIndexOf('/') + 1) + target, file.resolveSibling(target));
        } else if (binary.isEmpty()) {
            text(port, path, file);
        } else if (binary.get().kind() == Binary.Kind.SHARED) {
            shared(port, path, Objects.requireNonNullElse(binary.get().soname(), LoadedLibraries.name(file)), file);
        } else {
            program(port, path, file);
        }
    }

    private void shared(InstalledPort port, String path, String soname, Path file) throws IOException {
        Path copy = staging.file(LoadedLibraries.name(Path.of(path)));
        originals.computeIfAbsent(port.name(), any -> new TreeMap<>()).put(LoadedLibraries.name(copy), file);
        Map<String, String> names = new TreeMap<>();
        // A Mach-O file asks for others by their whole paths, until they are named anew.
        if (port.need().triplet().isMac()) {
            Binaries.read(file).needed().stream()
                    .filter(needed -> !RuntimeLibraries.isOnEveryMachine(
                            needed, port.need().triplet()))
                    .map(needed -> LoadedLibraries.name(Path.of(needed)))
                    .forEach(name -> names.put(name, name));
        }
        Binaries.relink(
                file, copy, new Relinking(soname, names, List.of(toLibraries(path)), oldPrefix(port), this::place));
        prefix.runtime().file(path, copy);
        prefix.binaries().add(copy);
    }

    /** A program's run path cannot grow, so one that would not find the libraries is started by a script. */
    private void program(InstalledPort port, String path, Path file) throws IOException {
        Path copy = ElfCopy.of(file, staging.file(LoadedLibraries.name(file)), oldPrefix(port), this::place);
        prefix.binaries().add(copy);
        if (!path.matches("bin/[^/]+") || Binaries.read(copy).runPaths().contains("$ORIGIN/../lib")) {
            prefix.runtime().program(path, copy);
            return;
        }
        String hidden = path.replaceFirst("^bin", "libexec");
        prefix.runtime().program(hidden, copy);
        prefix.runtime()
                .script(
                        path,
                        PrefixScript.START + ShellWords.prepend("LD_LIBRARY_PATH", "\"$prefix/lib\"")
                                + "exec \"$prefix\"/" + ShellWords.quote(hidden) + " \"$@\"\n");
    }

    /** The file, or a copy of it if its text names the install's folder. */
    Path relocated(InstalledPort port, Path file) throws IOException {
        Path old = oldPrefix(port);
        String text = old == null ? "" : Files.readString(file, StandardCharsets.ISO_8859_1);
        String folder = PrefixPaths.asBytes(String.valueOf(old));
        if (!text.contains(folder) || text.indexOf(0) >= 0) {
            return file;
        }
        return Files.writeString(
                staging.file(LoadedLibraries.name(file)),
                text.replace(folder, PrefixPaths.asBytes(Objects.requireNonNullElse(installedAt, "/usr"))),
                StandardCharsets.ISO_8859_1);
    }

    private void text(InstalledPort port, String path, Path file) throws IOException {
        Path copy = relocated(port, file);
        if (Files.isExecutable(file) && (Trees.isScript(file) || Binaries.isBinary(file))) {
            prefix.runtime().program(path, copy);
        } else {
            prefix.runtime().file(path, copy);
        }
    }

    private static String toLibraries(String path) {
        String way = Trees.relative(Path.of(path).resolveSibling(""), Path.of("lib"));
        return way.isEmpty() ? "." : way;
    }

    private static @Nullable Path oldPrefix(InstalledPort port) {
        Installation installation = port.installation();
        return installation == null ? null : BuiltPrefix.of(installation);
    }

    private String place(String relative) {
        return installedAt == null
                ? PrefixPaths.systemPlace(relative)
                : PrefixPaths.asBytes(installedAt.substring(1)) + "/" + flat(relative);
    }
}
