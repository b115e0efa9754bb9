package dev.nativeports.source.build;

import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises build systems by their files, and reads a project's version from them. */
public final class BuildFiles {
    /** Their names and their systems, the most dependable first. */
    public static final List<Map.Entry<String, String>> SYSTEMS = List.of(
            Map.entry("CMakeLists.txt", "cmake"),
            Map.entry("meson.build", "meson"),
            Map.entry("configure", "autotools"),
            Map.entry("configure.ac", "autotools"),
            Map.entry("GNUmakefile", "make"),
            Map.entry("Makefile", "make"),
            Map.entry("makefile", "make"));

    private static final Pattern DECLARED = Pattern.compile(
            "(?i)(?:project\\s*+\\([^)]{0,200}?version[\\s:'\"]++|AC_INIT\\([^,]{0,100},[\\s\\[]*+)([0-9]+(?:[.][0-9]+)+)");

    private BuildFiles() {}

    public static boolean isOne(Path file) {
        return SYSTEMS.stream().anyMatch(system -> file.endsWith(system.getKey()));
    }

    /** The version that the build file in a folder gives its project. */
    public static Optional<String> version(Path folder, Machine machine) {
        return Stream.of("CMakeLists.txt", "meson.build", "configure.ac")
                .flatMap(name ->
                        DECLARED.matcher(machine.text(folder.resolve(name))).results())
                .map(found -> found.group(1))
                .findFirst();
    }
}
