package dev.nativeports.gradle;

import dev.nativeports.api.Engine;
import dev.nativeports.api.Invocation;
import dev.nativeports.api.Parameter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.UntrackedTask;

/**
 * Checks the bindings on the runtime class path against each other and against the project's version policy. It is apart from
 * {@code bind}, because a project that is needed only at run time may itself be compiled against this one.
 */
@UntrackedTask(because = "a registry may withdraw a version at any time")
public abstract class CheckTask extends GoalTask {
    static final String NAME = "nativeportsCheckDependencies";

    /** The project's own bindings, which come first. */
    @Internal
    public abstract DirectoryProperty getClassesDirectory();

    @Override
    boolean run(Engine engine, Invocation invocation, GradleHost host) {
        Path classes = path(getClassesDirectory());
        List<Path> dependencies = paths(getRuntimeClasspath());
        engine.checkClashes(
                Stream.concat(Stream.of(classes), dependencies.stream()).toList());
        if (state().script()
                .get()
                .sets(
                        getProviders(),
                        Parameter.CONSTRAINTS,
                        Parameter.OVERRIDES,
                        Parameter.REGISTRIES,
                        Parameter.DEFAULT_REGISTRY)) {
            engine.checkDependencies(classes, dependencies);
        }
        return false;
    }
}
