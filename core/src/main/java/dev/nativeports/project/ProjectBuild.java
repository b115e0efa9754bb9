package dev.nativeports.project;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Gets a result, by memo or by work, and writes it into the project.
 *
 * @param memos gives the memo of a goal, by its name
 * @param steps is asked only when there is work to do, so that an unchanged build loads none of their classes
 */
public record ProjectBuild(Function<String, BuildMemo> memos, Supplier<BuildSteps> steps, BuildFolder folder, Log log) {

    public BuildResult install() {
        return build(false);
    }

    public BuildResult bind(Path classesDir) {
        Path reused = folder.output().resolve(BuildResult.REUSED);
        String before = Machine.state(reused);
        BuildResult result = build(true);
        sync(folder.generatedSources(), "sources").apply(result.sources());
        if (sync(classesDir, "classes").apply(result.classes()) || !before.equals(Machine.state(reused))) {
            forceRecompilation();
        }
        return result;
    }

    private BuildResult build(boolean bind) {
        BuildMemo memo = memos.apply(bind ? "bind" : "install");
        Optional<BuildResult> known = memo.recall();
        BuildResult result;
        if (known.isPresent()) {
            result = known.get();
            log.debug("nothing has changed since the last build");
            result.warnings().forEach(log::warn);
            result.lines().forEach(log::info);
        } else {
            result = steps.get().run(bind);
            memo.keep(result);
        }
        sync(folder.output(), "output").apply(result.output());
        return result;
    }

    private FolderSync sync(Path destination, String name) {
        return new FolderSync(destination, folder.status("nativeports").resolve(name + ".properties"));
    }

    /**
     * The project's classes have the bindings' constants inlined. The compiler plugin notices new class files only in
     * the run that wrote them, but it always starts afresh when its list of inputs differs.
     */
    private void forceRecompilation() {
        Path status = folder.status("maven-compiler-plugin");
        Io.run("update " + status, () -> {
            for (Path file : Trees.files(status)) {
                if (file.endsWith("inputFiles.lst")) {
                    Files.writeString(file, status.resolve("changed-bindings").toString());
                }
            }
        });
    }
}
