package dev.nativeports.project;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.goal.Context;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The {@code install} and {@code bind} goals: get a result, by memo or by work, and write it into the project. */
public final class ProjectBuild {
    private final Context context;
    private final Path buildDir;

    public ProjectBuild(Context context) {
        this.context = context;
        buildDir = context.settings().buildDir();
    }

    public BuildResult install() {
        return build(false);
    }

    public BuildResult bind(Path classesDir) {
        BuildResult result = build(true);
        sync(sourceRoot(), "sources").apply(result.sources());
        if (sync(classesDir, "classes").apply(result.classes())) {
            forceRecompilation();
        }
        return result;
    }

    public Path sourceRoot() {
        return buildDir.resolve("generated-sources/nativeports");
    }

    private BuildResult build(boolean bind) {
        BuildMemo memo = new BuildMemo(context, bind ? "bind" : "install");
        Optional<BuildResult> known = memo.recall();
        BuildResult result;
        if (known.isPresent()) {
            result = known.get();
            context.log().debug("nothing has changed since the last build");
            result.warnings().forEach(context.log()::warn);
            result.lines().forEach(context.log()::info);
        } else {
            result = new BuildSteps(context).run(bind);
            memo.keep(result);
        }
        sync(context.settings().outputDir(), "output").apply(result.output());
        return result;
    }

    private FolderSync sync(Path folder, String name) {
        return new FolderSync(folder, buildDir.resolve("maven-status/nativeports/" + name + ".properties"));
    }

    /**
     * The project's classes have the bindings' constants inlined. The compiler plugin notices new class files only in
     * the run that wrote them, but it always starts afresh when its list of inputs differs.
     */
    private void forceRecompilation() {
        Path status = buildDir.resolve("maven-status/maven-compiler-plugin");
        try {
            for (Path file : Trees.files(status)) {
                if (file.endsWith("inputFiles.lst")) {
                    Files.writeString(file, status.resolve("changed-bindings").toString());
                }
            }
        } catch (IOException e) {
            throw PortException.io("update " + status, e);
        }
    }
}
