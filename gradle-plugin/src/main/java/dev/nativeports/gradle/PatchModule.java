package dev.nativeports.gradle;

import dev.nativeports.api.PortException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gradle.api.file.Directory;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.Provider;
import org.gradle.process.CommandLineArgumentProvider;

/** In a project with a {@code module-info.java}, tells the compiler that the bindings belong to that module. */
final class PatchModule implements CommandLineArgumentProvider {
    private static final Pattern COMMENT = Pattern.compile("//.*|/[*](?s:.*?)[*]/");
    private static final Pattern NAME = Pattern.compile("\\bmodule\\s+([^\\s{;]+)\\s*[{]");

    private final FileCollection sourceRoots;
    private final Provider<Directory> classes;

    /** Both are inputs of the compiler already. */
    PatchModule(FileCollection sourceRoots, Provider<Directory> classes) {
        this.sourceRoots = sourceRoots;
        this.classes = classes;
    }

    @Override
    public Iterable<String> asArguments() {
        for (Path root : GoalTask.paths(sourceRoots)) {
            Path descriptor = root.resolve("module-info.java");
            if (Files.isRegularFile(descriptor)) {
                Matcher name = NAME.matcher(COMMENT.matcher(read(descriptor)).replaceAll(" "));
                if (name.find()) {
                    return List.of(
                            "--patch-module",
                            name.group(1) + "=" + classes.get().getAsFile());
                }
            }
        }
        return List.of();
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw GradleSyntax.failure(PortException.io("read " + file, e));
        }
    }
}
