package dev.nativeports.source.conda;

import dev.nativeports.format.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads, without running them, the scripts by which conda packages tell their libraries where their files are. */
public final class ActivationScripts {
    private static final Pattern SCRIPT = Pattern.compile("etc/conda/activate[.]d/[^/]+[.](sh|bat)");
    private static final Pattern LIST = Pattern.compile("etc/conda/env_vars[.]d/[^/]+[.]json");

    /** The path may be put in front of the variable's earlier value. */
    private static final Pattern PATH = Pattern.compile("(?m)(?:^[ \\t@]*|\\b(?:export|set|SET) +\"?)([A-Za-z]\\w*)=\"?"
            + "(?:[$][{]?CONDA_PREFIX[}]?|%CONDA_PREFIX%|(%LIBRARY_PREFIX%))\"?[/\\\\]([\\w./\\\\+-]+)"
            + "(?::[$][{]?\\1[}]?|[$][{]\\1:[+]:[$][{]?\\1[}]+)?\"?\\s*(?:;|$)");

    private ActivationScripts() {}

    /**
     * The variables that a package sets to one path of the install, if that exists. Other settings are left out: they
     * are its packager's taste, and one may turn on the network.
     *
     * @param files the package's, by their paths from {@code top}
     */
    public static Map<String, Path> paths(Path top, Collection<String> files) throws IOException {
        Map<String, Path> variables = new TreeMap<>();
        for (String file : files) {
            if (SCRIPT.matcher(file).matches() && Files.isRegularFile(top.resolve(file))) {
                String script = Files.readString(top.resolve(file), StandardCharsets.ISO_8859_1);
                PATH.matcher(script)
                        .results()
                        .filter(found -> file.endsWith(".bat") || isExported(found.group(1), script))
                        .forEach(found -> add(
                                found.group(1),
                                top.resolve(found.group(2) == null ? "" : "Library")
                                        .resolve(found.group(3).replace('\\', '/')),
                                variables));
            } else if (LIST.matcher(file).matches() && Files.isRegularFile(top.resolve(file))) {
                Json.tree(top.resolve(file)).members().forEach((name, value) -> {
                    if (value.isString() && value.string().startsWith(top + "/")) {
                        add(name, Path.of(value.string()), variables);
                    }
                });
            }
        }
        return variables;
    }

    private static boolean isExported(String name, String script) {
        return Pattern.compile("\\bexport\\b.*\\b" + name + "\\b")
                .matcher(script)
                .find();
    }

    private static void add(String name, Path path, Map<String, Path> variables) {
        if (Files.exists(path)) {
            variables.putIfAbsent(name, path.normalize());
        }
    }
}
