package dev.nativeports.it.ide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Run;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.tools.ToolProvider;

/** Builds as IntelliJ IDEA does, from the roots of the model alone: it copies resources but no class file, and runs plain javac. */
record IdeaBuild(TwoModules modules, String model) {
    private static final String IMPORTER = "-Didea.maven.embedder.version=3.9.16";

    /** "Reload All Maven Projects", which runs the extensions and no goal. */
    static IdeaBuild afterImport(TwoModules modules, Embedder maven) throws IOException {
        return new IdeaBuild(modules, maven.succeeds(modules.root(), IMPORTER, "validate"));
    }

    /** "Generate Sources and Update Folders". */
    static IdeaBuild afterUpdatingFolders(TwoModules modules, Embedder maven) throws IOException {
        return new IdeaBuild(modules, maven.succeeds(modules.root(), IMPORTER, "process-resources"));
    }

    /** "Rebuild Project". */
    void rebuild() throws IOException, InterruptedException {
        for (String module : TwoModules.MODULES) {
            Run.of(modules.root(), "rm", "-rf", modules.classes(module).toString())
                    .succeeds();
            copyResources(module);
            compile(module);
        }
    }

    /** A build that is no rebuild does this over the files that are there. */
    void copyResources(String module) throws IOException {
        for (String kind : List.of("resources", "filtered resources")) {
            for (String root : Embedder.said(model, kind + " of " + module)) {
                for (Path file : TwoModules.files(Path.of(root))) {
                    Path copy = modules.classes(module).resolve(Path.of(root).relativize(file));
                    Files.createDirectories(Objects.requireNonNull(copy.getParent()));
                    if (kind.startsWith("filtered")) {
                        String text = Files.readString(file, StandardCharsets.ISO_8859_1);
                        Files.writeString(copy, text.replace("${project.version}", "1"), StandardCharsets.ISO_8859_1);
                    } else if (!file.toString().endsWith(".class")) {
                        Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
                    }
                }
            }
        }
    }

    private void compile(String module) throws IOException {
        // The encoding is the least that a project may have.
        List<String> arguments = new ArrayList<>(List.of(
                "--release",
                "17",
                "-encoding",
                "US-ASCII",
                "-d",
                modules.classes(module).toString(),
                "-cp",
                modules.classes("library") + File.pathSeparator + Checkout.javacppJar()));
        for (String root : Embedder.said(model, "sources of " + module)) {
            TwoModules.files(Path.of(root)).forEach(file -> arguments.add(file.toString()));
        }
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));
        assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
    }
}
