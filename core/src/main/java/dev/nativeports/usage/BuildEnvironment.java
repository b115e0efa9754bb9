package dev.nativeports.usage;

import dev.nativeports.format.ShellWords;
import dev.nativeports.format.json.Json;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Tool;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sets a shell or CMake up for building against the ports: a script, presets, and a launcher for each tool. */
record BuildEnvironment(List<InstalledPort> ports, Path outputDir) {
    /** The first version of the format in which one file can include another. */
    private static final int PRESETS_FORMAT = 4;

    Map<String, String> files() {
        Map<String, String> files = new TreeMap<>(Map.of(UsageFiles.SCRIPT, script(), "CMakePresets.json", presets()));
        tools().forEach(tool -> files.put(Tool.LAUNCHERS + "/" + tool.name(), launcher(tool)));
        return files;
    }

    /** The folders that go first in each variable. A fallback's prefix serves the further packages that lie in it. */
    private Map<String, List<Path>> searchPaths() {
        Stream<Path> prefixes = ports.stream()
                .filter(port -> port.installation() != null)
                .map(port -> port.library().prefix());
        Map<String, List<Path>> paths = new LinkedHashMap<>();
        paths.put("PATH", List.of(outputDir.resolve(Tool.LAUNCHERS)));
        paths.put("PKG_CONFIG_PATH", List.of(outputDir.resolve("pkgconfig")));
        paths.put(
                "CMAKE_PREFIX_PATH",
                Stream.concat(Stream.of(outputDir.resolve("cmake")), prefixes)
                        .distinct()
                        .toList());
        return paths;
    }

    private Map<String, String> variables() {
        Map<String, String> variables = new TreeMap<>();
        tools().forEach(tool ->
                tool.spec().variables().forEach(name -> variables.put(name, CmakeText.path(tool.command(outputDir)))));
        return variables;
    }

    private String script() {
        StringBuilder text = new StringBuilder(CmakeText.GENERATED + "# Read it into a shell with the dot command.\n");
        searchPaths()
                .forEach((name, folders) ->
                        text.append(ShellWords.prepend(name, ShellWords.quote(joined(folders, ":")))));
        variables().forEach((name, value) -> text.append("export " + name + "=" + ShellWords.quote(value) + "\n"));
        return text.toString();
    }

    private String presets() {
        Map<String, String> cache = new TreeMap<>();
        cache.put("CMAKE_PROJECT_INCLUDE", CmakeText.path(outputDir.resolve("cmake/nativeports.cmake")));
        ports.forEach(port -> cache.putAll(
                new CmakeTools(port, NativeNames.of(port.name(), port.need().portfile()), outputDir).compilers()));
        Map<String, String> environment = variables();
        Stream.of(cache, environment).forEach(values -> values.replaceAll((name, value) -> literal(value)));
        searchPaths()
                .forEach((name, folders) -> environment.put(
                        name,
                        literal(joined(folders, File.pathSeparator)) + File.pathSeparator + "$penv{" + name + "}"));

        Map<String, Object> preset = new LinkedHashMap<>(Map.of("name", "nativeports"));
        preset.put("displayName", "The libraries that nativeports chose");
        preset.put("binaryDir", "${sourceDir}/build");
        preset.put("cacheVariables", cache);
        preset.put("environment", environment);
        Map<String, Object> file = new LinkedHashMap<>(Map.of("version", PRESETS_FORMAT));
        file.put("configurePresets", List.of(preset));
        return Json.text(file);
    }

    /** A link would not do: some programs find their files, and others their role, by the path that they were started with. */
    private static String launcher(Tool tool) {
        String libraries = tool.libraryPath().isEmpty()
                ? ""
                : ShellWords.prepend("LD_LIBRARY_PATH", ShellWords.quote(joined(tool.libraryPath(), ":")));
        return "#!/bin/sh\n" + CmakeText.GENERATED + libraries + "exec "
                + ShellWords.quote(CmakeText.path(tool.program())) + " \"$@\"\n";
    }

    private Stream<Tool> tools() {
        return ports.stream().flatMap(port -> port.library().tools().stream());
    }

    private static String literal(String value) {
        return value.replace("$", "${dollar}");
    }

    private static String joined(List<Path> folders, String separator) {
        return folders.stream().map(CmakeText::path).collect(Collectors.joining(separator));
    }
}
