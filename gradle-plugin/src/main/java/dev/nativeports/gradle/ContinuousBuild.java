package dev.nativeports.gradle;

import dev.nativeports.api.Parameter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.gradle.api.Project;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.WriteProperties;

/** With {@code --continuous}, Gradle watches only the inputs of tasks that it tracks. So one has the project's native files. */
final class ContinuousBuild {
    private static final String FOLDER = "folder:";

    private ContinuousBuild() {}

    static void watch(Project project, Provider<Script> script, TaskProvider<BindTask> bind) {
        if (!project.getGradle().getStartParameter().isContinuous()) {
            return;
        }
        TaskProvider<WriteProperties> watch = project.getTasks()
                .register("nativeportsWatch", WriteProperties.class, task -> {
                    task.getInputs().files((Callable<Object>) () -> files(script.get(), project.getProviders()));
                    task.getDestinationFile()
                            .set(project.getLayout().getBuildDirectory().file("nativeports-state/watched"));
                });
        bind.configure(task -> task.dependsOn(watch));
    }

    private static List<String> files(Script script, ProviderFactory providers) {
        List<String> folders = Stream.concat(
                        script.items(Parameter.PORTS.id(), providers).stream(), script.ofRequests("from").stream())
                .filter(request -> request.startsWith(FOLDER))
                .map(request -> request.substring(FOLDER.length()).replaceFirst("[?]$", ""))
                .toList();
        return Stream.of(
                        folders,
                        script.ofRequests("portfile"),
                        script.items(Parameter.OVERLAY_PORTS.id(), providers),
                        List.of("vcpkg.json", "vcpkg-configuration.json", "nativeports.lock.json"))
                .flatMap(List::stream)
                .toList();
    }
}
