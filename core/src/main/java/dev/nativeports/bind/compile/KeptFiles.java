package dev.nativeports.bind.compile;

import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.store.Trees;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the generated files that a failure names, since the folders in which they were made are deleted. */
public final class KeptFiles {
    private static final String IN_A_PATH = "[\\p{L}\\w$+./\\\\-]";

    private final Path root;

    private KeptFiles(Path root) {
        this.root = root;
    }

    /** For one attempt to bind a port. What an earlier one kept in {@code logs} is deleted. */
    public static KeptFiles in(Path logs, String port) {
        Path root = logs.resolve(port + "-bindings");
        Io.run("delete " + root, () -> Trees.delete(root));
        return new KeptFiles(root);
    }

    /**
     * Copies each file of {@code folder} that the failure names, by its full path or from there, and gives the failure with the
     * copies' paths. They go into a folder called {@code name}; calls with different names may run at once.
     */
    public PortException keep(PortException failure, Path folder, String name) {
        Pattern path = Pattern.compile(
                "(?:" + Pattern.quote(folder + File.separator) + "|(?<!" + IN_A_PATH + "))(" + IN_A_PATH + "*[.]\\w+)");
        Map<String, String> copies = new HashMap<>();
        return rewrite(
                failure,
                text -> path.matcher(text)
                        .replaceAll(found -> Matcher.quoteReplacement(
                                isBelow(folder, found.group(1))
                                        ? copies.computeIfAbsent(found.group(1), file -> copy(folder, file, name))
                                        : found.group())));
    }

    /** Gives the failure with the user's own file in the place of a copy that has the same lines. */
    public static PortException naming(Path original, Path copy, PortException failure) {
        return rewrite(failure, text -> text.replace(copy.toString(), original.toString()));
    }

    private static boolean isBelow(Path folder, String file) {
        return new File(folder.toFile(), file).isFile()
                && folder.resolve(file).normalize().startsWith(folder.normalize());
    }

    /** The copy's path. With no room for one, the failure itself matters more than that. */
    private String copy(Path folder, String file, String name) {
        Path copy = root.resolve(name).resolve(file).normalize();
        try {
            Trees.write(copy, Files.readAllBytes(folder.resolve(file)));
            return copy.toString();
        } catch (IOException e) {
            return file + " (which could not be kept in " + root + ")";
        }
    }

    /** Only the evidence has a tool's output. A line with a front end's syntax in it is ours. */
    private static PortException rewrite(PortException failure, UnaryOperator<String> change) {
        PortException rewritten = new PortException(failure.kind(), failure.summary(), failure.getCause());
        for (Message line : failure.details()) {
            rewritten.evidence(line.hints().isEmpty() ? change.apply(line.toString()) : line);
        }
        failure.hints().forEach(rewritten::hint);
        failure.position().ifPresent(rewritten::at);
        return rewritten;
    }
}
