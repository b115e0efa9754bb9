package dev.nativeports.mojo;

import dev.nativeports.api.BuildOutput;
import dev.nativeports.api.Engine;
import dev.nativeports.api.GarbageLimit;
import dev.nativeports.api.Options;
import dev.nativeports.api.PortException;
import dev.nativeports.maven.CompileClassPath;
import dev.nativeports.maven.IdeRoots;
import dev.nativeports.maven.JarShortcut;
import dev.nativeports.maven.JavaCppDependency;
import dev.nativeports.maven.PortSources;
import dev.nativeports.maven.ReactorModules;
import dev.nativeports.maven.Recompilation;
import dev.nativeports.maven.ResourceFolder;
import dev.nativeports.maven.SessionKind;
import dev.nativeports.maven.SourceReaders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;

/** Does what <code>install</code> does, then generates the bindings and adds them to the project. */
@Mojo(
        name = "bind",
        defaultPhase = LifecyclePhase.GENERATE_SOURCES,
        requiresDependencyCollection = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class BindMojo extends ReportingMojo {
    /**
     * Whether the generated Java is a source root of the project. It costs build time, since the bindings otherwise
     * come compiled from the cache. It is always so in an IDE, and in a build with the source or the Javadoc plugin.
     */
    @Parameter(property = "nativeports.compileSources", defaultValue = "false")
    private boolean compileSources;

    @Override
    protected void enter() {
        new IdeRoots(project(), session()).withdraw();
    }

    @Override
    protected void prepare(Options.Builder options) {
        classPath()
                .addTo(
                        options,
                        project().getArtifacts().stream()
                                .filter(artifact -> !Artifact.SCOPE_RUNTIME.equals(artifact.getScope()))
                                .toList());
    }

    private CompileClassPath classPath() {
        return new CompileClassPath(session(), project(), repositorySystem());
    }

    @Override
    protected boolean concerns(Engine engine) {
        return !role().isPom() && super.concerns(engine);
    }

    @Override
    protected boolean isIdle(Engine engine) {
        return role().isPom() || super.isIdle(engine);
    }

    @Override
    protected void passOver(Engine engine) {
        PortSources sources = new PortSources(project());
        if (sources.wasBound()) {
            follow(engine.unbind(ReactorModules.output(project()).classes()));
            sources.unbound();
        }
        checkDependencies(engine);
    }

    private void checkDependencies(Engine engine) {
        if (role().hasVersionPolicy() && !role().isParent()) {
            engine.checkDependencies(
                    ReactorModules.output(project()).classes(),
                    classPath().files(project().getArtifacts()));
        }
    }

    @Override
    protected void run(Engine engine) {
        try {
            JavaCppDependency.check(project(), log());
        } catch (PortException e) {
            refused(e);
            throw e;
        }
        Path classes = ReactorModules.output(project()).classes();
        SessionKind kind = SessionKind.of(session());
        boolean ownJvm = kind == SessionKind.BUILD && System.getProperty("mvnd.home") == null;
        BuildOutput result = ownJvm ? GarbageLimit.during(() -> engine.bind(classes)) : engine.bind(classes);
        new PortSources(project()).bound(result.ports());
        checkDependencies(engine);
        checkClashes(engine, classes);
        follow(result);
        expose(result);
        JarShortcut.offer(project(), classes, engine.jarNatives(classes));
        if (compileSources || kind != SessionKind.BUILD || SourceReaders.mayRun(session(), project())) {
            project().addCompileSourceRoot(result.generatedSources().toString());
        }
        if (kind == SessionKind.ECLIPSE) {
            new IdeRoots(project(), session()).addForEclipse();
        }
    }

    /** The engine has seen the compile class path. */
    private void checkClashes(Engine engine, Path classes) {
        for (Artifact artifact : project().getArtifacts()) {
            if (Artifact.SCOPE_RUNTIME.equals(artifact.getScope())) {
                List<Path> entries = new ArrayList<>(List.of(classes));
                entries.addAll(classPath().files(project().getArtifacts()));
                engine.checkClashes(entries);
                return;
            }
        }
    }

    /** Brings what depends on the class folder up to date. */
    private void follow(BuildOutput result) {
        Recompilation.Output output = ReactorModules.output(project());
        new ResourceFolder(output).update(result.classFiles(), SessionKind.of(session()) == SessionKind.BUILD);
        Recompilation recompilation = new Recompilation(output);
        recompilation.ofOwnClasses(result);
        String name = project().getGroupId() + "-" + project().getArtifactId();
        for (MavenProject module : ReactorModules.dependingOn(project(), session())) {
            recompilation.ofDependent(
                    ReactorModules.output(module), name, session().getProjects().contains(module));
        }
    }
}
