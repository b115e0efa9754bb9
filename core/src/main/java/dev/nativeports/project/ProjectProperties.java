package dev.nativeports.project;

import dev.nativeports.library.DisabledPort;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.usage.UsageFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The properties that tell a build about its ports. Their names are released interface. */
final class ProjectProperties {
    private ProjectProperties() {}

    /** A port that a dependency binds is available, even where this machine has no library for it. */
    static Map<String, String> of(InstalledPorts installed, Set<String> reused, Path outputDir) {
        Map<String, String> properties = new TreeMap<>();
        properties.put("nativeports.cmakeInclude", String.valueOf(outputDir.resolve("cmake/nativeports.cmake")));
        properties.put("nativeports.pkgConfigPath", String.valueOf(outputDir.resolve("pkgconfig")));
        properties.put("nativeports.environmentScript", String.valueOf(outputDir.resolve(UsageFiles.SCRIPT)));
        for (InstalledPort port : installed.ports()) {
            Library library = port.library();
            String prefix = "nativeports." + port.name() + ".";
            properties.put(prefix + "available", "true");
            properties.put(prefix + "origin", port.origin().id());
            properties.put(prefix + "version", Objects.requireNonNullElse(library.version(), ""));
            properties.put(prefix + "prefix", library.prefix().toString());
            properties.put(prefix + "includeDirs", joined(library.includeDirs().stream()));
            List<LibraryFile> files = library.libraries();
            Stream<Path> loaded = files.stream().flatMap(file -> Stream.ofNullable(file.runtime()));
            properties.put(prefix + "libraries", joined(files.stream().map(LibraryFile::link)));
            properties.put(prefix + "libraryDirs", joined(loaded.flatMap(file -> Stream.ofNullable(file.getParent()))));
            port.need().portfile().probe().tools().keySet().forEach(tool -> properties.put(prefix + tool, ""));
            library.tools()
                    .forEach(tool -> properties.put(
                            prefix + tool.name(), tool.command(outputDir).toString()));
        }
        for (DisabledPort port : installed.disabled()) {
            String prefix = "nativeports." + port.port().name() + ".";
            properties.put(
                    prefix + "available",
                    String.valueOf(reused.contains(port.port().name())));
            properties.put(prefix + "origin", "disabled");
            // Empty rather than unset, so that no unexpanded placeholder reaches a filtered file.
            List.of("version", "prefix", "includeDirs", "libraries", "libraryDirs")
                    .forEach(name -> properties.put(prefix + name, ""));
        }
        return properties;
    }

    private static String joined(Stream<Path> paths) {
        return paths.map(Path::toString).distinct().collect(Collectors.joining(File.pathSeparator));
    }
}
