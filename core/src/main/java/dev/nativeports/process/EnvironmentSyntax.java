package dev.nativeports.process;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a system spells its environment: Windows ignores the case of names, quotes folders and implies extensions. */
record EnvironmentSyntax(boolean windows) {
    static final EnvironmentSyntax HOST = new EnvironmentSyntax(File.separatorChar == '\\');

    private static final Pattern WINDOWS_ITEM = Pattern.compile("(?:\"[^\"]*\"|[^;])+");

    /** Of those that PATHEXT may list, the ones that start with no interpreter being named. */
    private static final List<String> STARTABLE = List.of(".com", ".exe", ".bat", ".cmd");

    /** The variables, found by any spelling that the system accepts. Java's own maps accept only one. */
    Map<String, String> lookup(Map<String, String> environment) {
        if (!windows) {
            return environment;
        }
        Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        anyCase.putAll(environment);
        return Collections.unmodifiableMap(anyCase);
    }

    /** Leaves no second spelling of the name, which a child might read instead. An empty value unsets it. */
    void set(Map<String, String> environment, String name, String value) {
        environment.keySet().removeIf(other -> windows ? other.equalsIgnoreCase(name) : other.equals(name));
        if (!value.isEmpty()) {
            environment.put(name, value);
        }
    }

    /** The items of a list such as PATH. */
    List<String> items(String value) {
        Stream<String> items = windows
                ? WINDOWS_ITEM
                        .matcher(value)
                        .results()
                        .map(item -> item.group().replace("\"", "").strip())
                : Stream.of(value.split(":", -1));
        return items.filter(item -> !item.isBlank()).toList();
    }

    /**
     * The PATH for a program on Windows, whose loader seeks DLLs there and knows no quotes. MinGW's compilers end without a
     * word unless it has their own folder.
     */
    void openPath(Map<String, String> environment, String program) {
        List<String> folders = new ArrayList<>(items(lookup(environment).getOrDefault("PATH", "")));
        int end = Math.max(program.lastIndexOf('\\'), program.lastIndexOf('/'));
        if (end > 0 && folders.stream().noneMatch(program.substring(0, end)::equalsIgnoreCase)) {
            folders.add(program.substring(0, end));
        }
        set(
                environment,
                "PATH",
                folders.stream()
                        .map(folder -> folder.contains(";") ? '"' + folder + '"' : folder)
                        .collect(Collectors.joining(";")));
    }

    /** The files that a program's name may mean, in order. On Windows one with no extension is a script for a shell. */
    List<String> fileNames(String program, Supplier<Optional<String>> pathExt) {
        if (!windows || STARTABLE.stream().anyMatch(program.toLowerCase(Locale.ROOT)::endsWith)) {
            return List.of(program);
        }
        return pathExt.get().map(value -> items(value.toLowerCase(Locale.ROOT))).orElse(STARTABLE).stream()
                .filter(STARTABLE::contains)
                .map(extension -> program + extension)
                .toList();
    }
}
