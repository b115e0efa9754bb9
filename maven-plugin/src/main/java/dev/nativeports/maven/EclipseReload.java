package dev.nativeports.maven;

import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.LegacySupport;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.RepositorySessionDecorator;
import org.eclipse.aether.RepositorySystemSession;
import org.jspecify.annotations.Nullable;

/**
 * Does the work of {@link BindParticipant} when m2e reads a POM again, as after a restart. It then calls no participant, so the
 * project would lose {@code bind} and JavaCPP. Maven calls a decorator just before it resolves a project's dependencies.
 */
public final class EclipseReload implements RepositorySessionDecorator {
    /** Plexus sets it, as {@code components.xml} says. */
    private @Nullable LegacySupport current;

    @Override
    public RepositorySystemSession decorate(MavenProject project, RepositorySystemSession repositories) {
        MavenSession session = current == null ? null : current.getSession();
        if (session != null && SessionKind.of(session) == SessionKind.ECLIPSE) {
            BindParticipant.extend(project, session);
        }
        return repositories;
    }
}
