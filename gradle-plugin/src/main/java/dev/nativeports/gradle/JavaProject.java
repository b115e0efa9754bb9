package dev.nativeports.gradle;

import dev.nativeports.api.Engine;
import dev.nativeports.api.Goal;
import dev.nativeports.api.Parameter;
import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.gradle.api.Action;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.ConfigurationContainer;
import org.gradle.api.attributes.Attribute;
import org.gradle.api.attributes.AttributeContainer;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.Directory;
import org.gradle.api.file.DuplicatesStrategy;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileCopyDetails;
import org.gradle.api.file.FileTreeElement;
import org.gradle.api.file.RegularFile;
import org.gradle.api.file.SourceDirectorySet;
import org.gradle.api.plugins.ApplicationPlugin;
import org.gradle.api.plugins.JavaApplication;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.plugins.JavaPluginExtension;
import org.gradle.api.provider.Provider;
import org.gradle.api.publish.maven.tasks.AbstractPublishToMaven;
import org.gradle.api.specs.Spec;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.bundling.Jar;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.api.tasks.javadoc.Javadoc;
import org.gradle.jvm.toolchain.JavaCompiler;
import org.gradle.jvm.toolchain.JavaToolchainService;

/** Makes the bindings a part of the source set {@code main}: of its class path, its output, and its sources for readers. */
record JavaProject(
        Project project, Provider<Script> script, TaskProvider<BindTask> bind, TaskProvider<CheckTask> check) {
    private static final String PORT_FOLDER = "java-";

    void configure() {
        JavaPluginExtension java = project.getExtensions().getByType(JavaPluginExtension.class);
        SourceSet main = java.getSourceSets().getByName(SourceSet.MAIN_SOURCE_SET_NAME);
        Provider<Directory> classes = bind.flatMap(BindTask::getClassesDirectory);
        ((ConfigurableFileCollection) main.getOutput().getClassesDirs()).from(classes);
        Configuration compiledAgainst = classPaths(classes);
        readers(main, classes);
        project.getTasks()
                .named(name -> name.equals("eclipseClasspath") || name.equals("ideaModule"))
                .configureEach(task -> task.dependsOn(bind));
        portFolders(main);
        portFolders(java.getSourceSets().getByName(SourceSet.TEST_SOURCE_SET_NAME));
        project.getTasks()
                .named(
                        main.getCompileJavaTaskName(),
                        JavaCompile.class,
                        task -> task.getOptions()
                                .getCompilerArgumentProviders()
                                .add(new PatchModule(main.getJava().getSourceDirectories(), classes)));

        Provider<List<String>> jdk = project.getExtensions()
                .getByType(JavaToolchainService.class)
                .compilerFor(java.getToolchain())
                .map(JavaCompiler::getMetadata)
                .map(about ->
                        List.of(about.getInstallationPath().getAsFile().getPath(), about.getJavaRuntimeVersion()));
        project.getTasks()
                .withType(GoalTask.class)
                .configureEach(task -> task.state().getJdk().set(jdk));
        Configuration runtime = configuration(JavaPlugin.RUNTIME_CLASSPATH_CONFIGURATION_NAME);
        bind.configure(task -> task.getCompileClasspath().from(compiledAgainst));
        checks(runtime, classes);
        Stream.of(Goal.values())
                .filter(Goal::ships)
                .forEach(goal -> project.getTasks().named(GradleSyntax.task(goal.id()), GoalTask.class, task -> {
                    TaskProvider<Jar> jar = project.getTasks().named(main.getJarTaskName(), Jar.class);
                    task.dependsOn(jar, check);
                    task.state().getJar().set(jar.flatMap(Jar::getArchiveFile));
                    task.getRuntimeClasspath().from(runtime);
                    if (goal == Goal.SBOM) {
                        task.getCompileClasspath().from(compiledAgainst);
                    }
                    project.getPlugins()
                            .withType(
                                    ApplicationPlugin.class,
                                    plugin -> task.state()
                                            .getMainClass()
                                            .set(project.getExtensions()
                                                    .getByType(JavaApplication.class)
                                                    .getMainClass()));
                }));
    }

    /** The jar cannot wait for the check, since the jars that are checked may be compiled against it. */
    private void checks(Configuration runtime, Provider<Directory> classes) {
        check.configure(task -> {
            task.dependsOn(bind);
            task.getClassesDirectory().set(classes);
            task.getRuntimeClasspath().from(runtime);
        });
        TaskContainer tasks = project.getTasks();
        tasks.named(JavaPlugin.JAR_TASK_NAME, task -> task.finalizedBy(check));
        tasks.named(JavaPlugin.TEST_TASK_NAME, task -> task.dependsOn(check));
        tasks.withType(AbstractPublishToMaven.class).configureEach(task -> task.dependsOn(check));
        project.getPlugins()
                .withType(
                        ApplicationPlugin.class,
                        plugin -> Stream.of(ApplicationPlugin.TASK_RUN_NAME, ApplicationPlugin.TASK_START_SCRIPTS_NAME)
                                .forEach(name -> tasks.named(name, task -> task.dependsOn(check))));
    }

    /** Returns the dependencies whose bindings can be reused: those that the project is both compiled against and run with. */
    private Configuration classPaths(Provider<Directory> classes) {
        ConfigurationContainer all = project.getConfigurations();
        // The bindings' classes extend JavaCPP's, so whoever compiles against this project needs it too.
        Configuration javaCpp = all.dependencyScope("nativeportsApi").get();
        javaCpp.getDependencies()
                .addAllLater(project.provider(() -> script.get().sets(project.getProviders(), Parameter.PORTS)
                                || project.file("vcpkg.json").isFile()
                        ? List.of(project.getDependencies().create("org.bytedeco:javacpp:" + Engine.JAVACPP_VERSION))
                        : List.of()));
        configuration(JavaPlugin.IMPLEMENTATION_CONFIGURATION_NAME).extendsFrom(javaCpp);
        configuration(JavaPlugin.API_ELEMENTS_CONFIGURATION_NAME).extendsFrom(javaCpp);

        Configuration bindings = all.dependencyScope("nativeportsBindings").get();
        bindings.getDependencies().add(project.getDependencies().create(project.files(classes)));
        Configuration compile =
                configuration(JavaPlugin.COMPILE_CLASSPATH_CONFIGURATION_NAME).extendsFrom(bindings);

        Configuration without = all.resolvable("nativeportsClasspath").get();
        without.extendsFrom(configuration(JavaPlugin.IMPLEMENTATION_CONFIGURATION_NAME));
        // Other plugins add attributes, and lock or exclude on the class path itself.
        project.afterEvaluate(evaluated -> {
            compile.getAttributes()
                    .keySet()
                    .forEach(key -> copy(key, compile.getAttributes(), without.getAttributes()));
            without.shouldResolveConsistentlyWith(compile);
        });
        return without;
    }

    private <T> void copy(Attribute<T> key, AttributeContainer from, AttributeContainer to) {
        to.attributeProvider(key, project.provider(() -> from.getAttribute(key)));
    }

    private void readers(SourceSet main, Provider<Directory> classes) {
        FileCollection sources = project.files(
                        (Callable<Object>) () -> bind.get().getSourcesDirectory())
                .builtBy(bind);
        Provider<Boolean> compiled = script.map(given -> given.isOn(Script.COMPILE_SOURCES, project.getProviders()));
        main.getJava().srcDir((Callable<Object>) () -> compiled.get() ? sources : List.of());
        Callable<Object> unlessCompiled = () -> compiled.get() ? List.of() : sources;
        project.getTasks()
                .named(
                        main.getJavadocTaskName(),
                        Javadoc.class,
                        task -> task.source(unlessCompiled).exclude("nativeports/runtime/**"));
        project.getTasks().withType(Jar.class).configureEach(task -> {
            if (task.getName().equals(main.getSourcesJarTaskName())) {
                task.from(unlessCompiled);
            } else if (task.getName().equals(main.getJarTaskName())) {
                task.eachFile(new PreferCompiled(classes));
            }
        });
    }

    /** {@code src/main/java-PORT} is compiled only while that port is available, which is not known before {@code bind} has run. */
    private void portFolders(SourceSet set) {
        Provider<RegularFile> results = bind.flatMap(InstallTask::getResults);
        File[] folders = project.file("src/" + set.getName()).listFiles();
        for (File folder : Objects.requireNonNullElse(folders, new File[0])) {
            if (folder.getName().startsWith(PORT_FOLDER)) {
                SourceDirectorySet sources =
                        project.getObjects().sourceDirectorySet(folder.getName(), folder.getName());
                sources.srcDir(project.files(folder).builtBy(bind));
                sources.getFilter().include("**/*.java");
                sources.exclude(new Unavailable(results, folder.getName().substring(PORT_FOLDER.length())));
                set.getJava().source(sources);
            }
        }
    }

    private Configuration configuration(String name) {
        return project.getConfigurations().getByName(name);
    }

    public record Unavailable(Provider<RegularFile> results, String port) implements Spec<FileTreeElement> {
        @Override
        public boolean isSatisfiedBy(FileTreeElement file) {
            return !Results.isAvailable(results.get().getAsFile(), port);
        }
    }

    /** With {@code compileSources}, the compiler writes the bindings' classes too. */
    public record PreferCompiled(Provider<Directory> classes) implements Action<FileCopyDetails> {
        @Override
        public void execute(FileCopyDetails file) {
            if (file.getName().endsWith(".class")
                    && classes.get().file(file.getSourcePath()).getAsFile().isFile()) {
                file.setDuplicatesStrategy(DuplicatesStrategy.EXCLUDE);
            }
        }
    }
}
