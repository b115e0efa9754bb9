package dev.nativeports.gradle;

import dev.nativeports.api.Goal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.file.RegularFile;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskProvider;

/** Adds the {@code nativeports} block and a task for each goal. With the Java plugin, the bindings become part of {@code main}. */
public final class NativePortsPlugin implements Plugin<Project> {
    @Override
    public void apply(Project project) {
        NativePortsExtension extension =
                project.getExtensions().create("nativeports", NativePortsExtension.class, results(project));
        Provider<Script> script = project.provider(() -> Script.of(extension));
        Provider<EngineService> service = EngineService.of(project);
        List<String> earlier = new ArrayList<>();
        for (Goal goal : Goal.values()) {
            Class<? extends GoalTask> type = switch (goal) {
                case BIND -> BindTask.class;
                case INSTALL -> InstallTask.class;
                case INSPECT -> InspectTask.class;
                default -> GoalTask.class;
            };
            String name = GradleSyntax.task(goal.id());
            // The configuration cache runs a project's tasks side by side, and these share their files.
            Object[] before = earlier.toArray();
            project.getTasks().register(name, type, task -> {
                task.setGroup("nativeports");
                task.setDescription(goal.summary());
                task.mustRunAfter(before);
                connect(task, goal, script, service);
            });
            earlier.add(name);
        }
        withResults(project, Goal.INSTALL, InstallTask.class);
        TaskProvider<BindTask> bind = withResults(project, Goal.BIND, BindTask.class);
        bind.configure(task -> task.getClassesDirectory()
                .convention(project.getLayout().getBuildDirectory().dir("classes/nativeports/main")));
        ContinuousBuild.watch(project, script, bind);
        project.getPlugins().withType(JavaPlugin.class, java -> {
            TaskProvider<CheckTask> check = project.getTasks().register(CheckTask.NAME, CheckTask.class, task -> {
                task.setDescription("Checks the bindings on the runtime class path.");
                connect(task, Goal.BIND, script, service);
            });
            new JavaProject(project, script, bind, check).configure();
            new PlatformJars(project, script, service).configure();
        });
    }

    /** No property may stand between the task and its reader: the configuration cache would then read the file before the build. */
    private static Provider<RegularFile> results(Project project) {
        return project.provider(() -> project.getPlugins().hasPlugin(JavaPlugin.class) ? Goal.BIND : Goal.INSTALL)
                .flatMap(goal -> project.getTasks()
                        .named(GradleSyntax.task(goal.id()), InstallTask.class)
                        .flatMap(InstallTask::getResults));
    }

    private static void connect(GoalTask task, Goal goal, Provider<Script> script, Provider<EngineService> service) {
        Project project = task.getProject();
        GoalTask.ProjectState state = task.state();
        task.usesService(service);
        state.getService().set(service);
        state.script().set(script);
        state.getGoal().set(goal);
        state.getProjectDirectory().set(project.getLayout().getProjectDirectory());
        state.getBuildDirectory().set(project.getLayout().getBuildDirectory());
        state.repositories().set(project.provider(() -> Repositories.of(project)));
        state.getIdentity()
                .set(project.provider(() -> List.of(
                        project.getGroup().toString(),
                        project.getName(),
                        project.getVersion().toString(),
                        Objects.toString(project.getDescription(), ""))));
        if (!project.getPath().equals(":") || !project.getChildProjects().isEmpty()) {
            state.getModule().set(project.getName());
        }
        if (goal == Goal.LOCK) {
            String mirror = GradleSyntax.task(Goal.MIRROR.id());
            state.getBeforeMirror()
                    .set(project.getGradle().getStartParameter().getTaskNames().stream()
                            .anyMatch(name -> name.endsWith(mirror)));
        }
    }

    private static <T extends InstallTask> TaskProvider<T> withResults(Project project, Goal goal, Class<T> type) {
        Provider<RegularFile> file =
                project.getLayout().getBuildDirectory().file("nativeports-state/" + goal.id() + "-results.properties");
        return project.getTasks()
                .named(
                        GradleSyntax.task(goal.id()),
                        type,
                        task -> task.getResults().convention(file));
    }
}
