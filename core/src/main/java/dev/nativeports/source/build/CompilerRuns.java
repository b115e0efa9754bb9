package dev.nativeports.source.build;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.process.Command;
import dev.nativeports.toolchain.CompilerRun;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Finds out how a finished build called its compilers, from the best record that there is. */
final class CompilerRuns {
    private CompilerRuns() {}

    static List<CompilerRun> of(BuildJob job, List<Command> steps, Path log) throws IOException {
        if (job.spec().system() == BuildSystem.PLAIN) {
            return steps.stream()
                    .map(step -> new CompilerRun(
                            Objects.requireNonNullElse(step.directory(), job.source()), step.arguments()))
                    .map(job.compilers()::inFull)
                    .toList();
        }
        List<CompilerRun> noted = job.compilers().notes().runs();
        if (noted.stream().anyMatch(run -> !run.sources().isEmpty())) {
            return noted.stream().map(job.compilers()::inFull).toList();
        }
        Path database = job.buildFolder().resolve("compile_commands.json");
        if (Files.isRegularFile(database)) {
            return Json.tree(database).items().stream()
                    .map(entry -> inDatabase(job, entry))
                    .toList();
        }
        // Make prints its commands. It comes to this on Windows, and where a Makefile ignores CC.
        return new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                .replaceAll("\\\\\r?\n", " ")
                .lines()
                .map(line -> new CompilerRun(job.source(), job.words(line)))
                .filter(run -> run.product() != CompilerRun.Product.PROGRAM
                        || run.output().isPresent())
                .toList();
    }

    private static CompilerRun inDatabase(BuildJob job, JsonValue entry) {
        return new CompilerRun(
                Path.of(entry.require("directory").string()),
                job.words(entry.require("command").string()));
    }
}
