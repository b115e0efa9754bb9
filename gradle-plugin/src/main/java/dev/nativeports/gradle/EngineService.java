package dev.nativeports.gradle;

import dev.nativeports.api.BuildSession;
import dev.nativeports.api.Engine;
import dev.nativeports.api.Host;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.api.RepositoryAccess;
import java.nio.file.Path;
import java.time.Instant;
import org.gradle.api.Project;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.services.BuildService;
import org.gradle.api.services.BuildServiceParameters;

/** One Gradle build as the engine sees it. Gradle closes it when the last task has run, or the build is cancelled. */
public abstract class EngineService implements BuildService<EngineService.Settings>, AutoCloseable {
    private final BuildSession session = new BuildSession(Instant.now());

    /** What is the same for all projects. */
    public interface Settings extends BuildServiceParameters {
        /** Keeps the engine's jar and downloaded artifacts. */
        DirectoryProperty getFolder();

        Property<Boolean> getOffline();
    }

    static Provider<EngineService> of(Project project) {
        // Projects that each name the plugin may each get their own copy of this class.
        String name = "nativeports-" + System.identityHashCode(EngineService.class);
        return project.getGradle().getSharedServices().registerIfAbsent(name, EngineService.class, service -> {
            service.getParameters().getFolder().set(folder(project).toFile());
            service.getParameters()
                    .getOffline()
                    .set(project.getGradle().getStartParameter().isOffline());
        });
    }

    static Path folder(Project project) {
        return project.getGradle().getGradleUserHomeDir().toPath().resolve("caches/nativeports");
    }

    Engine.Provider provider() {
        return IsolatedEngine.in(folder()).provider();
    }

    GradleHost host(Log log, Host.Jdk jdk, Repositories repositories, ProviderFactory providers) {
        RepositoryAccess access =
                repositories.access(getParameters().getOffline().get(), folder().resolve("repository"), providers);
        return new GradleHost(
                log,
                jdk,
                session,
                engineLog -> IsolatedEngine.in(folder()).client().connect(access, session, engineLog));
    }

    /** The one place where the engine's failures become Gradle's. With no cause, Gradle prints the message once. */
    void run(Runnable work) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try {
            thread.setContextClassLoader(IsolatedEngine.in(folder()));
            work.run();
        } catch (PortException e) {
            throw GradleSyntax.failure(e);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private Path folder() {
        return getParameters().getFolder().get().getAsFile().toPath();
    }

    @Override
    public void close() {
        Results.endBuild();
        session.close();
    }
}
