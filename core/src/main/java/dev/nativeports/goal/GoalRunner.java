package dev.nativeports.goal;

import dev.nativeports.api.AddVersionOptions;
import dev.nativeports.api.Application;
import dev.nativeports.api.BillOfMaterials;
import dev.nativeports.api.BuildOutput;
import dev.nativeports.api.CacheOptions;
import dev.nativeports.api.Engine;
import dev.nativeports.api.Host;
import dev.nativeports.api.Inspection;
import dev.nativeports.api.JarNatives;
import dev.nativeports.api.LockOptions;
import dev.nativeports.api.NewPortOptions;
import dev.nativeports.api.PackageOptions;
import dev.nativeports.api.PublishOptions;
import dev.nativeports.classifier.ClassifierJars;
import dev.nativeports.diagnostic.Heartbeat;
import dev.nativeports.format.json.Json;
import dev.nativeports.packaging.Packager;
import dev.nativeports.platform.UserPaths;
import dev.nativeports.port.Requests;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.BuildResult;
import dev.nativeports.publish.AddVersion;
import dev.nativeports.report.Report;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The engine: each method has {@link Wiring} make a goal, and runs it. */
final class GoalRunner implements Engine {
    private final Wiring wiring;
    private final Settings settings;
    private final Host host;
    private final Heartbeat log;
    private BuildFolder reported;

    GoalRunner(Wiring wiring, Host host, Heartbeat log) {
        this.wiring = wiring;
        this.settings = wiring.settings();
        this.host = host;
        this.log = log;
        this.reported = settings.build();
    }

    @Override
    public Path path(String text) {
        return UserPaths.resolve(settings.project().baseDir(), text);
    }

    @Override
    public boolean namesPorts() {
        return wiring.namesPorts();
    }

    @Override
    public boolean uses(String port) {
        return wiring.uses(Requests.parse(port).name());
    }

    @Override
    public void checkDependencies(Path classesDirectory, List<Path> dependencies) {
        wiring.checkDependencies(classesDirectory, dependencies);
    }

    @Override
    public void checkClashes(List<Path> classPath) {
        wiring.checkClashes(classPath);
    }

    @Override
    public boolean locks(String port) {
        return wiring.lock().concerns(Requests.parse(port).name());
    }

    @Override
    public void resolve() {
        wiring.resolve().run();
    }

    @Override
    public void plan() {
        wiring.plan().run();
    }

    @Override
    public BuildOutput install() {
        return output(wiring.build().install());
    }

    @Override
    public BuildOutput bind(Path classesDirectory) {
        return output(wiring.build().bind(classesDirectory, host::bindingsWillChange));
    }

    @Override
    public BuildOutput unbind(Path classesDirectory) {
        return output(wiring.build().unbind(classesDirectory, host::bindingsWillChange));
    }

    private BuildOutput output(BuildResult result) {
        Set<String> classFiles = new HashSet<>(result.classes().files().keySet());
        classFiles.addAll(result.classes().contents().keySet());
        return new BuildOutput(
                result.properties(),
                result.available(),
                settings.build().generatedSources(),
                classFiles,
                settings.java().bindingsOfDependencies());
    }

    @Override
    public List<Path> classPath() {
        return inCache().classPath();
    }

    @Override
    public List<Path> jar(Path file, boolean classifiers) {
        return inCache().write(file, classifiers);
    }

    private JarGoal inCache() {
        JarGoal goal = wiring.jar();
        reported = goal.folder();
        return goal;
    }

    @Override
    public Path report() {
        return reported.output().resolve(Report.FILE_NAME);
    }

    @Override
    public String tree() {
        TreeGoal goal = wiring.tree();
        goal.lines().forEach(log::info);
        return Json.text(goal.report());
    }

    @Override
    public void usage(@Nullable String port) {
        Wiring project = port == null || namesPorts() ? wiring : wiring.asking(List.of(Requests.parse(port)));
        project.usage().run(name(port));
    }

    @Override
    public void doctor() {
        wiring.doctor().run();
    }

    @Override
    public String search(String words) {
        SearchGoal goal = wiring.search();
        goal.lines(words).forEach(log::info);
        return Json.text(Map.of("ports", goal.matches()));
    }

    @Override
    public String outdated() {
        OutdatedGoal goal = wiring.outdated();
        goal.lines().forEach(log::info);
        return Json.text(Map.of("versions", goal.rows()));
    }

    @Override
    public void lock(LockOptions options) {
        wiring.lock().update(options);
    }

    @Override
    public void mirror() {
        wiring.mirror().run();
    }

    @Override
    public String cache(CacheOptions options) {
        return Json.text(wiring.cache().run(options.verify(), options.maxAge(), options.maxSize()));
    }

    @Override
    public void export(@Nullable Path folder, @Nullable String module) {
        // In a folder that they share, each module would take the others' files away.
        wiring.export()
                .run(
                        folder != null
                                        && module != null
                                        && !folder.startsWith(settings.project().baseDir())
                                ? folder.resolve(module)
                                : folder);
    }

    @Override
    public void deb(PackageOptions options, @Nullable Application application) {
        wiring.packages().run(Packager.Kind.DEB, options, application);
    }

    @Override
    public void rpm(PackageOptions options, @Nullable Application application) {
        wiring.packages().run(Packager.Kind.RPM, options, application);
    }

    @Override
    public BillOfMaterials sbom(@Nullable Application application) {
        return wiring.sbom().run(application);
    }

    @Override
    public Inspection inspect(@Nullable String jar) {
        return InspectGoal.run(jar, host.workingDirectory());
    }

    @Override
    public JarNatives jarNatives(Path classesDirectory) {
        return wiring.jarNatives(classesDirectory);
    }

    @Override
    public Map<String, Path> splitByTarget(Path jar, Path workFolder) {
        Map<String, Path> jars = new LinkedHashMap<>();
        new ClassifierJars(jar, workFolder).split().forEach((target, file) -> jars.put(target.id(), file));
        return jars;
    }

    @Override
    public void unsplit(Path jar, Path workFolder) {
        new ClassifierJars(jar, workFolder).join();
    }

    @Override
    public void newPort(NewPortOptions options) {
        wiring.newPort().run(options);
    }

    @Override
    public void lint(String ports) {
        wiring.lint().run(Requests.parseList(ports));
    }

    @Override
    public void pin(String ports) {
        wiring.pin().run(Requests.parseList(ports));
    }

    @Override
    public void testPort(String ports) {
        wiring.testPort().run(Requests.parseList(ports));
    }

    @Override
    public void addVersion(AddVersionOptions options) {
        AddVersionGoal goal = wiring.addVersion(options.registry());
        AddVersion.Options switches =
                new AddVersion.Options(options.format(), options.overwrite(), options.skipVersionFormatCheck());
        if (options.withdraw() != null || options.reason() != null) {
            goal.withdraw(options.withdraw(), options.reason(), switches);
        } else if (options.check()) {
            goal.check();
        } else {
            goal.run(name(options.port()), switches);
        }
    }

    @Override
    public void publish(PublishOptions options) {
        wiring.publish(options.registry()).run(options);
    }

    @Override
    public void close() {
        log.close();
    }

    private static @Nullable String name(@Nullable String request) {
        return request == null ? null : Requests.parse(request).name();
    }
}
