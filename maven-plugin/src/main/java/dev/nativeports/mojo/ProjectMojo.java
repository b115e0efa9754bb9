package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import dev.nativeports.maven.PomElements;
import java.util.Objects;
import java.util.function.Predicate;
import javax.inject.Inject;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.SessionData;
import org.jspecify.annotations.Nullable;

/**
 * A goal about one project's ports. Maven runs a goal that needs no POM only once, at the root of a reactor, so there it
 * runs itself in each module.
 */
public abstract class ProjectMojo extends PortsMojo {
    /** The key of the session's data that is there while the modules are visited: whether the goal has run in any. */
    private static final String VISITING = ProjectMojo.class.getName();

    /** The key of the session's data that is there during a second visit. */
    private static final String REVISITING = VISITING + ".again";

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    private @Nullable MojoExecution execution;

    @Inject
    private LifecycleExecutor lifecycle;

    @Inject
    private BuildPluginManager plugins;

    /** Whether the goal has anything to do in one module of several. */
    protected boolean concerns(Engine engine) {
        return engine.namesPorts();
    }

    /** Whether an execution has nothing to do here and that is no mistake, as when it is inherited from a parent. */
    protected boolean isIdle(Engine engine) {
        return !engine.namesPorts() && !role().needsPorts();
    }

    /** Whether the goal runs once at the root for the requests on the command line, and not in each module. */
    protected boolean takesTypedPorts() {
        return session().getUserProperties().containsKey(PomElements.PORTS_PROPERTY);
    }

    /** What is still to be done in a module where the goal itself has nothing to do. */
    protected void passOver(Engine engine) {}

    /** What is done in a module before all else, even if the goal is skipped. */
    protected void enter() {}

    /** Whether the modules are visited again if the goal concerned any. */
    protected boolean visitsTwice() {
        return false;
    }

    protected final boolean isSecondVisit() {
        return data().get(REVISITING) != null;
    }

    /** Whether this is one run of those for each module. */
    protected final boolean isInReactor() {
        return data().get(VISITING) != null;
    }

    @Override
    protected final void start() throws MojoFailureException {
        enter();
        MojoExecution own = Objects.requireNonNull(execution);
        boolean typed = own.getSource() == MojoExecution.Source.CLI;
        boolean several = session().getProjects().size() > 1;
        if (!typed) {
            runUnless(this::isIdle);
        } else if (several && (isInReactor() || own.getMojoDescriptor().isProjectRequired())) {
            runUnless(module -> !concerns(module));
        } else if (!several || takesTypedPorts() || !visitModules(own)) {
            super.start();
        } else if (visitsTwice()) {
            data().set(REVISITING, true);
            try {
                visitModules(own);
            } finally {
                data().set(REVISITING, null);
            }
        }
    }

    private void runUnless(Predicate<Engine> idle) {
        if (skips()) {
            markVisited();
            return;
        }
        try (Engine module = open()) {
            if (idle.test(module)) {
                getLog().debug("nothing to do in " + project().getArtifactId());
                passOver(module);
                return;
            }
            markVisited();
            if (isInReactor()) {
                getLog().info("Module " + project().getArtifactId());
            }
            run(module);
        }
    }

    private void markVisited() {
        if (isInReactor()) {
            data().set(VISITING, true);
        }
    }

    /** Says whether the goal concerned any. */
    private boolean visitModules(MojoExecution own) throws MojoFailureException {
        MavenProject root = session().getCurrentProject();
        String task = own.getMojoDescriptor().getPluginDescriptor().getId() + ":" + own.getGoal() + "@"
                + own.getExecutionId();
        data().set(VISITING, false);
        try {
            for (MavenProject module : session().getProjects()) {
                session().setCurrentProject(module);
                try {
                    for (MojoExecution each :
                            lifecycle.calculateExecutionPlan(session(), task).getMojoExecutions()) {
                        plugins.executeMojo(session(), each);
                    }
                } catch (Exception e) {
                    throw new MojoFailureException(
                            "in " + module.getArtifactId() + ": " + e.getMessage(),
                            e instanceof MojoFailureException ? null : e);
                }
            }
            return Boolean.TRUE.equals(data().get(VISITING));
        } finally {
            data().set(VISITING, null);
            session().setCurrentProject(root);
        }
    }

    private SessionData data() {
        return session().getRepositorySession().getData();
    }
}
