package dev.nativeports.source.conda;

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
    private static final Pattern PATH = Pattern.compile("(?m)\\b(?:export|set|SET) +\"?([A-Za-z]\\w*)=\"?"
            + "(?:[$][{]?CONDA_PREFIX[}]?|%CONDA_PREFIX%|(%LIBRARY_PREFIX%))\"?[/\\\\]([\\w./\\\\+-]+)\"?\\s*$");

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
                PATH.matcher(Files.readString(top.resolve(file), StandardCharsets.ISO_8859_1))
                        .results()
                        .forEach(found -> {
                            Path path = top.resolve(found.group(2) == null ? "" : "Library")
                                    .resolve(found.group(3).replace('\\', '/'))
                                    .normalize();
                            if (Files.exists(path)) {
                                variables.putIfAbsent(found.group(1), path);
                            }
                        });
            }
        }
        return variables;
    }
}
