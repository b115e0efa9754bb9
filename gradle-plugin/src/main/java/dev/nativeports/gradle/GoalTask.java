package dev.nativeports.gradle;

import dev.nativeports.api.Application;
import dev.nativeports.api.Arguments;
import dev.nativeports.api.Engine;
import dev.nativeports.api.Goal;
import dev.nativeports.api.Host;
import dev.nativeports.api.Invocation;
import dev.nativeports.api.Log;
import dev.nativeports.api.Options;
import dev.nativeports.api.Parameter;
import dev.nativeports.api.PortException;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.logging.LogLevel;
import org.gradle.api.model.ObjectFactory;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;

/** Runs one goal in one project. */
@UntrackedTask(because = "the engine looks at the machine, and knows best what has changed there")
public abstract class GoalTask extends DefaultTask {
    private final ProjectState state = getObjects().newInstance(ProjectState.class);

    /** What the plugin tells a task about its project. */
    public abstract static class ProjectState {
        private final Property<Script> script;
        private final Property<Repositories> repositories;

        @Inject
        public ProjectState(ObjectFactory objects) {
            script = objects.property(Script.class);
            repositories = objects.property(Repositories.class);
        }

        Property<Script> script() {
            return script;
        }

        Property<Repositories> repositories() {
            return repositories;
        }

        public abstract Property<Goal> getGoal();

        public abstract Property<EngineService> getService();

        public abstract DirectoryProperty getProjectDirectory();

        public abstract DirectoryProperty getBuildDirectory();

        /** The project's name, if the build has several. */
        public abstract Property<String> getModule();

        /** The group, the name, the version and the description. */
        public abstract ListProperty<String> getIdentity();

        /** The home and the version of the toolchain's JDK, if the project has Java. */
        public abstract ListProperty<String> getJdk();

        public abstract Property<String> getMainClass();

        public abstract RegularFileProperty getJar();

        /** Whether the same build fills the mirror, which until then has nothing that could be read. */
        public abstract Property<Boolean> getBeforeMirror();
    }

    @Inject
    protected abstract ObjectFactory getObjects();

    @Inject
    protected abstract ProviderFactory getProviders();

    /** Parameters for this task alone, such as {@code from} for {@code new}. A property beats them. */
    @Internal
    public abstract MapProperty<String, String> getParameters();

    /** What the project is compiled against. Ports that are bound there are not bound again. */
    @InputFiles
    public abstract ConfigurableFileCollection getCompileClasspath();

    @InputFiles
    public abstract ConfigurableFileCollection getRuntimeClasspath();

    final ProjectState state() {
        return state;
    }

    @TaskAction
    public final void run() {
        Goal goal = state.getGoal().get();
        Script script = state.script().get();
        if (script.isOn(Script.SKIP, getProviders())) {
            setDidWork(false);
            getLogger().lifecycle("skipped");
            return;
        }
        EngineService service = state.getService().get();
        Log log = new GradleLog(getLogger(), goal.prints() ? LogLevel.QUIET : LogLevel.LIFECYCLE);
        List<String> jdk = state.getJdk().get();
        GradleHost host = service.host(
                log,
                jdk.isEmpty() ? Host.Jdk.running() : new Host.Jdk(Path.of(jdk.get(0)), jdk.get(1)),
                state.repositories().get(),
                getProviders());
        service.run(() -> {
            Map<String, String> typed = typed();
            Invocation invocation;
            Engine opened;
            try {
                Arguments arguments = script.arguments(goal, typed, log);
                invocation = new Invocation(
                        goal,
                        arguments,
                        application(arguments),
                        state.getModule().getOrNull(),
                        typed.containsKey(Parameter.LOCKED.id()) && arguments.isOn(Parameter.LOCKED));
                opened = service.provider().open(options(arguments, typed.containsKey(Parameter.PORTS.id())), host);
            } catch (PortException e) {
                if (goal.writesReport()) {
                    service.provider().reportFailure(path(state.getBuildDirectory()), e, log.syntax());
                }
                throw e;
            }
            try (Engine engine = opened) {
                setDidWork(run(engine, invocation, host));
            }
        });
    }

    /** Returns whether there was anything to do. */
    boolean run(Engine engine, Invocation invocation, GradleHost host) {
        if (!invocation.concerns(engine)) {
            return false;
        }
        invocation.run(engine, host.log());
        return true;
    }

    private Map<String, String> typed() {
        Map<String, String> typed = new HashMap<>(getParameters().get());
        for (Provider<Map<String, String>> properties : List.of(
                getProviders().systemPropertiesPrefixedBy(Script.PREFIX),
                getProviders().gradlePropertiesPrefixedBy(Script.PREFIX))) {
            properties.get().forEach((name, value) -> typed.put(name.substring(Script.PREFIX.length()), value));
        }
        return typed;
    }

    private Options options(Arguments arguments, boolean portsForOneRun) {
        List<Path> classPath = paths(getCompileClasspath());
        Options.Builder options = arguments
                .options(path(state.getProjectDirectory()))
                .buildDirectory(path(state.getBuildDirectory()))
                .portsForOneRun(portsForOneRun)
                .classPath(classPath);
        classPath.stream()
                .filter(entry -> entry.toFile().getName().startsWith("nativeports-runtime-"))
                .forEach(options::runtimeJar);
        return (state.getBeforeMirror().getOrElse(false) ? options.mirror(null) : options).build();
    }

    private Application application(Arguments arguments) {
        List<String> identity = state.getIdentity().get();
        String mainClass = arguments.text(Parameter.MAIN_CLASS);
        return new Application(
                identity.get(0),
                identity.get(1),
                identity.get(2),
                identity.get(3).isEmpty() ? null : identity.get(3),
                null,
                List.of(),
                state.getJar().isPresent() ? state.getJar().get().getAsFile().toPath() : null,
                paths(getRuntimeClasspath()),
                mainClass != null ? mainClass : state.getMainClass().getOrNull(),
                path(state.getProjectDirectory()).resolve("src/main/debian"));
    }

    static Path path(DirectoryProperty folder) {
        return folder.get().getAsFile().toPath();
    }

    static List<Path> paths(FileCollection files) {
        return files.getFiles().stream().map(File::toPath).toList();
    }
}
