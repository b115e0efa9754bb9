package dev.nativeports.gradle;

import dev.nativeports.api.Engine;
import dev.nativeports.api.Host;
import dev.nativeports.api.Names;
import dev.nativeports.api.Options;
import dev.nativeports.api.Parameter;
import dev.nativeports.api.PortException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gradle.api.Action;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.attributes.Bundling;
import org.gradle.api.attributes.Category;
import org.gradle.api.attributes.LibraryElements;
import org.gradle.api.attributes.Usage;
import org.gradle.api.capabilities.Capability;
import org.gradle.api.component.AdhocComponentWithVariants;
import org.gradle.api.component.ConfigurationVariantDetails;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.Directory;
import org.gradle.api.logging.LogLevel;
import org.gradle.api.model.ObjectFactory;
import org.gradle.api.plugins.ApplicationPlugin;
import org.gradle.api.plugins.JavaApplication;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.publish.PublishingExtension;
import org.gradle.api.publish.maven.MavenPublication;
import org.gradle.api.publish.maven.plugins.MavenPublishPlugin;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.bundling.Jar;

/** {@code classifiers}: the task {@code jar} also writes a jar for each platform, which is a variant of the project. */
record PlatformJars(Project project, Provider<Script> script, Provider<EngineService> service) {
    void configure() {
        TaskProvider<Jar> jar = project.getTasks().named(JavaPlugin.JAR_TASK_NAME, Jar.class);
        // Which variants there are cannot be left to a provider.
        project.afterEvaluate(evaluated -> {
            List<String> targets =
                    script.get().isOn(Parameter.CLASSIFIERS.id(), project.getProviders()) ? targets() : List.of();
            Provider<Directory> work = project.getLayout().getBuildDirectory().dir("nativeports-attach");
            ConfigurableFileCollection files = project.files();
            for (String target : targets) {
                Provider<File> file = jar.flatMap(task -> task.getDestinationDirectory()
                        .getLocationOnly()
                        .zip(
                                task.getArchiveFileName(),
                                (folder, name) -> folder.file(name.replaceFirst("[.]jar$", "") + "-" + target + ".jar")
                                        .getAsFile()));
                files.from(file);
                variant(target, file, jar);
            }
            jar.configure(task -> {
                task.usesService(service);
                task.getInputs().property("nativeportsClassifiers", String.join(",", targets));
                task.getOutputs().files(files).withPropertyName("nativeportsPlatformJars");
                task.doLast(new Split(service, project.getProviders(), work, !targets.isEmpty()));
            });
            if (!targets.isEmpty() && project.getPlugins().hasPlugin(ApplicationPlugin.class)) {
                resolveAsModules(project.getExtensions().getByType(JavaApplication.class));
            }
        });
    }

    private List<String> targets() {
        List<String> targets = script.get().items(Parameter.TARGETS.id(), project.getProviders());
        if (!targets.isEmpty()) {
            return targets.stream().map(String::strip).distinct().toList();
        }
        String triplet = script.get().items(Parameter.TRIPLET.id(), project.getProviders()).stream()
                .findFirst()
                .orElse(null);
        try {
            return IsolatedEngine.in(EngineService.folder(project)).provider().targetOf(triplet).stream()
                    .toList();
        } catch (PortException e) {
            throw GradleSyntax.failure(e);
        }
    }

    private void variant(String target, Provider<File> file, TaskProvider<Jar> jar) {
        ObjectFactory objects = project.getObjects();
        Configuration variant = project.getConfigurations()
                .consumable(Names.camel("nativeports-" + target))
                .get();
        variant.getAttributes()
                .attribute(Usage.USAGE_ATTRIBUTE, objects.named(Usage.class, Usage.JAVA_RUNTIME))
                .attribute(Category.CATEGORY_ATTRIBUTE, objects.named(Category.class, Category.LIBRARY))
                .attribute(
                        LibraryElements.LIBRARY_ELEMENTS_ATTRIBUTE,
                        objects.named(LibraryElements.class, LibraryElements.JAR))
                .attribute(Bundling.BUNDLING_ATTRIBUTE, objects.named(Bundling.class, Bundling.EXTERNAL));
        variant.getOutgoing()
                .capability(new OfTarget(
                        project.getGroup().toString(),
                        project.getName() + "-" + target,
                        project.getVersion().toString()));
        variant.getOutgoing().artifact(file, artifact -> {
            artifact.setClassifier(target);
            artifact.setExtension("jar");
            artifact.setType("jar");
            artifact.builtBy(jar);
        });
        ((AdhocComponentWithVariants) project.getComponents().getByName("java"))
                .addVariantsFromConfiguration(variant, ConfigurationVariantDetails::mapToOptional);
        // A POM has no capabilities, and needs none: Maven's users name the classifier.
        project.getPlugins()
                .withType(
                        MavenPublishPlugin.class,
                        plugin -> project.getExtensions()
                                .getByType(PublishingExtension.class)
                                .getPublications()
                                .withType(MavenPublication.class)
                                .configureEach(
                                        publication -> publication.suppressPomMetadataWarningsFor(variant.getName())));
    }

    /** The application has every output of {@code jar}, but no module requires a platform's. */
    private static void resolveAsModules(JavaApplication application) {
        if (application.getMainModule().isPresent()) {
            List<String> options = new ArrayList<>(List.of("--add-modules=ALL-MODULE-PATH"));
            application.getApplicationDefaultJvmArgs().forEach(options::add);
            application.setApplicationDefaultJvmArgs(options);
        }
    }

    /** Gradle's own notation refuses a project that has no group. */
    private record OfTarget(String getGroup, String getName, String getVersion) implements Capability {}

    /** When it is off, it takes away the jars of an earlier build. */
    public record Split(
            Provider<EngineService> service, ProviderFactory providers, Provider<Directory> work, boolean on)
            implements Action<Task> {
        @Override
        public void execute(Task task) {
            Path folder = work.get().getAsFile().toPath();
            if (!on && !Files.exists(folder)) {
                return;
            }
            Path jar = ((Jar) task).getArchiveFile().get().getAsFile().toPath();
            EngineService engines = service.get();
            Host host = engines.host(
                    new GradleLog(task.getLogger(), LogLevel.LIFECYCLE),
                    Host.Jdk.running(),
                    Repositories.NONE,
                    providers);
            engines.run(() -> {
                try (Engine engine =
                        engines.provider().open(Options.builder(folder).build(), host)) {
                    if (on) {
                        engine.splitByTarget(jar, folder);
                    } else {
                        engine.unsplit(jar, folder);
                    }
                }
            });
        }
    }
}
