package dev.nativeports.project;

import dev.nativeports.api.Log;
import dev.nativeports.ship.FileSet;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Gets a result, by memo or by work, and writes it into the project.
 */
public final class ProjectBuild {

    private final Function<String, BuildMemo> memos;
    private final Supplier<BuildSteps> steps;
    private final BuildFolder folder;
    private final Log log;

    /**
     * @param memos gives the memo of a goal, by its name
     * @param steps is asked only when there is work to do, so that an unchanged build loads none of their classes
     */
    public ProjectBuild(Function<String, BuildMemo> memos, Supplier<BuildSteps> steps, BuildFolder folder, Log log) {
        this.memos = memos;
        this.steps = steps;
        this.folder = folder;
        this.log = log;
    }

    public BuildFolder folder() {
        return folder;
    }

    public BuildResult install() {
        return build(false);
    }

    public BuildResult bind(Path classesDir) {
        return bind(classesDir, () -> {});
    }

    /** {@code beforeChange} runs before the first file in {@code classesDir} changes. */
    public BuildResult bind(Path classesDir, Runnable beforeChange) {
        return write(build(true), classesDir, beforeChange);
    }

    /** Takes back what {@link #bind} gave the compiler and the jar. */
    public BuildResult unbind(Path classesDir, Runnable beforeChange) {
        FileSet none = FileSet.empty();
        return write(
                new BuildResult(List.of(), List.of(), Map.of(), List.of(), none, none, none), classesDir, beforeChange);
    }

    private BuildResult write(BuildResult result, Path classesDir, Runnable beforeChange) {
        sync(folder.generatedSources(), "sources").apply(result.sources());
        sync(classesDir, "classes").apply(result.classes(), beforeChange);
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
        return new FolderSync(destination, folder.state().resolve(name + ".properties"));
    }
}
