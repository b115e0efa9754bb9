package dev.nativeports.ship;

import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.PrivateNames;
import dev.nativeports.source.PrivateSonames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import nativeports.runtime.internal.SmallPrefix;

/** Tells the log what takes the room in a jar. */
final class JarSizes {
    private static final long LARGE = 10_000_000;
    private static final int SHOWN = 6;

    private JarSizes() {}

    /** {@code files} are by their paths below the port's folder. A small library that is only bundled gets no line. */
    static List<String> lines(InstalledPort port, Map<String, Path> files, BundledFiles bundled, boolean portable) {
        Map<String, Long> linked = new TreeMap<>();
        Map<String, Long> opened = new TreeMap<>();
        long bytes = 0;
        for (Map.Entry<String, Path> file : files.entrySet()) {
            String name = file.getKey();
            long size = file.getValue().toFile().length();
            bytes += size;
            if (name.startsWith(SmallPrefix.FOLDER)) {
                opened.merge(group(name.substring(SmallPrefix.FOLDER.length())), size, Long::sum);
            } else if (bundled.libraries().containsKey(name)) {
                linked.merge(PrivateNames.original(name), size, Long::sum);
            }
        }
        List<String> lines = new ArrayList<>();
        int libraries = bundled.libraries().size() + bundled.plugins().size();
        if ((portable && !files.isEmpty()) || (bytes >= LARGE && libraries > 0) || !opened.isEmpty()) {
            lines.add(port.name() + " takes " + size(bytes) + " in the jar before compression, with " + libraries
                    + (libraries == 1 ? " library" : " libraries")
                    + (bytes >= LARGE && libraries > 1 ? ": " + largest(asPackaged(port, linked)) : ""));
        }
        if (!opened.isEmpty()) {
            lines.add(port.name() + " brings data and plugins: " + largest(opened));
        }
        return lines;
    }

    /** The sizes by the names that the libraries had in their packages. A name stays if another could stand for the same one. */
    private static Map<String, Long> asPackaged(InstalledPort port, Map<String, Long> sizes) {
        Map<String, Long> renamed = new TreeMap<>();
        sizes.forEach((name, size) -> renamed.put(
                PrivateSonames.original(port.need().portfile(), name, sizes.keySet())
                        .orElse(name),
                size));
        return renamed;
    }

    /** The first two names of a path, which is what a project would exclude. */
    private static String group(String path) {
        String start = path.replaceFirst("^([^/]+/[^/]+)/.*", "$1");
        return InstallContents.join(
                InstallContents.folderOf(start), PrivateNames.original(LoadedLibraries.lastSegment(start)));
    }

    private static String largest(Map<String, Long> sizes) {
        return sizes.entrySet().stream()
                        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                        .limit(SHOWN)
                        .map(part -> part.getKey() + " (" + size(part.getValue()) + ")")
                        .collect(Collectors.joining(", "))
                + (sizes.size() > SHOWN ? " and " + (sizes.size() - SHOWN) + " more" : "");
    }

    private static String size(long bytes) {
        return String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
    }
}
