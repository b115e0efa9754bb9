package dev.nativeports.prefix;

import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.DynamicStrings;
import dev.nativeports.format.binary.PrefixPaths;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.usage.UpstreamPackage;
import dev.nativeports.usage.UsageFiles;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a prefix's CMake and pkg-config files, with paths relative to themselves. */
final class PrefixBuildFiles {
    /** Stands for the prefix while the files are rendered. */
    private static final Path ROOT = Path.of("/nativeports-prefix");

    private final Prefix prefix;
    private final BinaryCopies copies;
    private final UsageFiles usage;
    private final Machine machine;

    PrefixBuildFiles(Prefix prefix, BinaryCopies copies, UsageFiles usage, Machine machine) {
        this.prefix = prefix;
        this.copies = copies;
        this.usage = usage;
        this.machine = machine;
    }

    /** {@code libraries} has each port's library as it lies below {@link #root}. */
    void add(Map<String, Library> libraries) throws IOException {
        Map<String, InstalledPort> moved = new LinkedHashMap<>();
        Map<String, UpstreamPackage> upstreams = new HashMap<>();
        for (InstalledPort port : prefix.ports()) {
            List<InstalledPort> below = port.dependencies().stream()
                    .flatMap(other -> Stream.ofNullable(moved.get(other.name())))
                    .toList();
            Library library = Objects.requireNonNull(libraries.get(port.name()));
            moved.put(port.name(), new InstalledPort(port.need(), port.origin(), library, null, below));
            Optional<UpstreamPackage> upstream =
                    UpstreamPackage.of(port, machine).filter(found -> found.depth() > 0);
            if (upstream.isPresent()) {
                upstreams.put(port.name(), copy(port, upstream.get()));
            }
        }
        usage.forBuilds(
                        List.copyOf(moved.values()),
                        List.of(),
                        port -> Optional.ofNullable(upstreams.get(port.name())),
                        root("lib"))
                .forEach((name, text) -> write("lib/" + name, text));
    }

    static Path root(String path) {
        return ROOT.resolve(path);
    }

    private void write(String path, String text) {
        String marker = ROOT.toString().replace(File.separatorChar, '/');
        if (path.endsWith(".pc")) {
            prefix.development()
                    .text(
                            path,
                            text.replace(marker, "${prefix}").replace("prefix=${prefix}", "prefix=${pcfiledir}/../.."));
            return;
        }
        prefix.development().text(path, text.replace(marker, wayUp(path)));
        // CMake looks for a package in a folder of its name.
        Matcher config = Pattern.compile("lib/cmake/(([^/]+)-config(?:-version)?[.]cmake)")
                .matcher(path);
        if (config.matches()) {
            prefix.development()
                    .text(
                            "lib/cmake/" + config.group(2) + "/" + config.group(1),
                            UsageFiles.HEADING + "include(\"${CMAKE_CURRENT_LIST_DIR}/../" + config.group(1) + "\")\n");
        }
    }

    /** It keeps its depth, from which it finds the prefix, under a name by which CMake does not find it before ours. */
    private UpstreamPackage copy(InstalledPort port, UpstreamPackage upstream) throws IOException {
        String folder = Stream.concat(Stream.of("lib", "cmake"), Stream.generate(() -> "upstream"))
                        .limit(upstream.depth() - 1L)
                        .map(name -> name + "/")
                        .collect(Collectors.joining())
                + "upstream-" + port.name();
        Path from = upstream.config().resolveSibling("");
        Path old = upstream.prefix();
        for (Path file : Trees.files(from)) {
            String path = folder + "/" + Trees.relative(from, file);
            String text = Files.readString(file, StandardCharsets.ISO_8859_1)
                    .replaceAll("/lib(64|/[\\w-]+-linux-\\w+)(?=[/\"])", "/lib");
            prefix.development()
                    .bytes(
                            path,
                            0644,
                            (port.installation() == null
                                            ? text
                                            : text.replace(PrefixPaths.asBytes(old.toString()), wayUp(path)))
                                    .getBytes(StandardCharsets.ISO_8859_1));
        }
        for (Path file : upstream.imported()) {
            String path = BinaryCopies.flat(Trees.relative(old, file));
            if (prefix.has(path)) {
                continue;
            }
            Optional<String> soname = DynamicStrings.describe(file.toRealPath()).map(Binary::soname);
            if (soname.isPresent()) {
                copies.library(port, soname.get(), file);
                if (!prefix.runtime().has(path)) {
                    prefix.development().link(path, soname.get());
                }
            } else if (path.endsWith(".a")) {
                prefix.development().file(path, file);
            } else {
                copies.file(port, path, file);
            }
        }
        return upstream.in(root(folder));
    }

    private static String wayUp(String path) {
        return "${CMAKE_CURRENT_LIST_DIR}" + "/..".repeat(Path.of(path).getNameCount() - 1);
    }
}
