package dev.nativeports.gradle;

import dev.nativeports.api.BuildOutput;
import dev.nativeports.api.Engine;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Invocation;
import java.io.File;
import java.nio.file.Path;
import javax.inject.Inject;
import org.gradle.api.file.Directory;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.UntrackedTask;

/** The {@code bind} goal. It shows as up to date when no file of the bindings changed. */
@UntrackedTask(because = "the engine looks at the machine, and knows best what has changed there")
public abstract class BindTask extends InstallTask {
    /** The compiled bindings, with their native files. */
    @OutputDirectory
    public abstract DirectoryProperty getClassesDirectory();

    @Inject
    protected abstract FileSystemOperations getFiles();

    /** The bindings' sources. The engine decides where they go. */
    @OutputDirectory
    public Provider<Directory> getSourcesDirectory() {
        return state().getBuildDirectory().dir("generated-sources/nativeports");
    }

    @Override
    boolean run(Engine engine, Invocation invocation, GradleHost host) {
        Path classes = path(getClassesDirectory());
        BuildOutput output = engine.namesPorts() ? engine.bind(classes) : null;
        boolean changed = host.changedBindings();
        if (output == null) {
            changed = empty(classes.toFile());
            empty(getSourcesDirectory().get().getAsFile());
            if (invocation.module() == null) {
                host.log().info(host.log().spell("no ports are requested; add ", new Hint.FirstRequest("NAME")));
            }
        }
        Results.write(getResults().get().getAsFile(), output);

        return changed;
    }

    private boolean empty(File folder) {
        File[] children = folder.listFiles();
        return children != null
                && getFiles().delete(spec -> spec.delete((Object[]) children)).getDidWork();
    }
}
