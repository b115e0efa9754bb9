package dev.nativeports.goal;

import dev.nativeports.api.Engine;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.classifier.ClassifierJars;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.archive.FolderJar;
import dev.nativeports.format.archive.JarCopy;
import dev.nativeports.format.json.Json;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.ProjectBuild;
import dev.nativeports.report.Report;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.Pointer;

/** Bindings for a front end with no project, as a jar or a class path. Their build directory is in the cache. */
final class JarGoal {
    private static final Bucket PROJECTS = new Bucket("projects", 1);
    private static final Bucket JARS = new Bucket("jars", 1).unexplained();
    private static final String JAVACPP = "javacpp-" + Engine.JAVACPP_VERSION + ".jar";

    private final ProjectBuild build;
    private final Store store;
    private final Log log;
    private final Path folder;
    private final Path classes;

    JarGoal(ProjectBuild build, Store store, Log log) {
        this.build = build;
        this.store = store;
        this.log = log;
        this.folder = build.folder().path();
        this.classes = folder.resolve("classes");
    }

    static BuildFolder folder(Store store, String name) {
        return new BuildFolder(store.root().resolve(PROJECTS.folder()).resolve(name));
    }

    BuildFolder folder() {
        return build.folder();
    }

    List<Path> classPath() {
        store.working(folder, "bind the same ports", () -> build.bind(classes));
        return List.of(classes, javaCpp());
    }

    /** The engine's jar may hold much else, which a program must not see. */
    private Path javaCpp() {
        Path source = CodeLocation.of(Pointer.class).path();
        return store.obtain(
                        JARS,
                        CacheKey.of("javacpp").with("version", Engine.JAVACPP_VERSION),
                        entry -> JarCopy.write(
                                source,
                                entry.resolve(JAVACPP),
                                FolderJar.TIME,
                                name -> name.matches("(META-INF/(maven|native-image)/)?org[/.]bytedeco/.*")))
                .resolve(JAVACPP);
    }

    List<Path> write(Path jar, boolean classifiers) {
        String name = String.valueOf(jar.getFileName());
        if (!name.endsWith(".jar") || Files.isDirectory(jar)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, jar + " cannot be the jar")
                    .hint("name a file that ends in .jar");
        }
        Path sources = jar.resolveSibling(name.replaceFirst("[.]jar$", "-sources.jar"));
        Path report = jar.resolveSibling(name.replaceFirst("[.]jar$", "-" + Report.FILE_NAME));
        List<Path> written = new ArrayList<>(List.of(jar, sources, report));
        store.working(folder, "bind the same ports", () -> {
            build.bind(classes);
            Io.run("write " + sources, () -> FolderJar.write(build.folder().generatedSources(), sources));
            Io.run("write " + jar, () -> FolderJar.write(classes, jar));
            Io.run(
                    "write " + report,
                    () -> Files.copy(
                            build.folder().output().resolve(Report.FILE_NAME),
                            report,
                            StandardCopyOption.REPLACE_EXISTING));
            return classifiers
                    && written.addAll(ClassifierJars.splitForGood(jar).values());
        });
        written.forEach(file -> log.info("wrote " + file));
        for (Report.Entry port : Json.read(report, Report.class).ports()) {
            Report.Bound bound = port.bindings();
            if (bound != null && !bound.skipped().isEmpty()) {
                log.info(port.name() + " for " + port.triplet() + ": functions bound: " + bound.functions()
                        + ", declarations skipped: " + bound.skipped().size() + "; " + report.getFileName()
                        + " has the reasons");
            }
        }
        log.info("programs also need org.bytedeco:javacpp:" + Engine.JAVACPP_VERSION);
        return written;
    }
}
