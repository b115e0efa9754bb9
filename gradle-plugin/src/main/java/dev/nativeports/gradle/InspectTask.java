package dev.nativeports.gradle;

import dev.nativeports.api.Engine;
import dev.nativeports.api.Inspection;
import dev.nativeports.api.Invocation;
import dev.nativeports.api.Parameter;
import org.gradle.api.tasks.UntrackedTask;

/** The {@code inspect} goal, which prints its JSON or leaves it in a file. */
@UntrackedTask(because = "it prints its result")
public abstract class InspectTask extends GoalTask {
    @Override
    boolean run(Engine engine, Invocation invocation, GradleHost host) {
        Inspection found = engine.inspect(invocation.arguments().text(Parameter.JAR));
        if (state().script().get().isOn(Script.JSON, getProviders())) {
            getLogger().quiet(found.json().stripTrailing());
        } else {
            found.deliver(path(state().getBuildDirectory()), host.log());
        }
        return true;
    }
}
