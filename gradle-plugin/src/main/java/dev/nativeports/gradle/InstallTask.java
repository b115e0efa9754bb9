package dev.nativeports.gradle;

import dev.nativeports.api.Engine;
import dev.nativeports.api.Invocation;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.UntrackedTask;

/** The {@code install} goal, which leaves what it found in a file for later tasks. */
@UntrackedTask(because = "the engine looks at the machine, and knows best what has changed there")
public abstract class InstallTask extends GoalTask {
    /** The build's properties, such as {@code nativeports.zstd.prefix}. */
    @OutputFile
    public abstract RegularFileProperty getResults();

    @Override
    boolean run(Engine engine, Invocation invocation, GradleHost host) {
        boolean concerned = invocation.concerns(engine);
        Results.write(getResults().get().getAsFile(), concerned ? engine.install() : null);
        return concerned;
    }
}
