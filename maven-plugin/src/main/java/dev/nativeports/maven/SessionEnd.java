package dev.nativeports.maven;

import dev.nativeports.api.BuildSession;
import java.lang.ref.Cleaner;
import java.time.Instant;
import java.util.Objects;
import org.apache.maven.execution.AbstractExecutionListener;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.eclipse.aether.SessionData;

/**
 * Closes the engine's session when Maven's ends. A plugin that is no extension hears of that only by taking the place of
 * Maven's one listener, so every event is passed on.
 */
final class SessionEnd implements ExecutionListener {
    /** An IDE may run goals with no end of the session, and then drops it. */
    private static final Cleaner DROPPED = Cleaner.create();

    private final ExecutionListener next;
    private final Cleaner.Cleanable end;

    private SessionEnd(ExecutionListener next, BuildSession build) {
        this.next = next;
        this.end = DROPPED.register(this, build::close);
    }

    /** The one session that all goals of a Maven build share. */
    static BuildSession sessionOf(MavenSession maven) {
        MavenExecutionRequest request = maven.getRequest();
        SessionData data = maven.getRepositorySession().getData();
        synchronized (request) {
            if (data.get(BuildSession.class) instanceof BuildSession known) {
                return known;
            }
            BuildSession build = new BuildSession(
                    request.getStartTime() == null
                            ? Instant.now()
                            : request.getStartTime().toInstant());
            data.set(BuildSession.class, build);
            SessionEnd listener = new SessionEnd(
                    Objects.requireNonNullElseGet(request.getExecutionListener(), AbstractExecutionListener::new),
                    build);
            request.setExecutionListener(listener);
            // Eclipse drops the request after one goal, and goes on with the data.
            data.set(SessionEnd.class, listener);
            return build;
        }
    }

    @Override
    public void sessionEnded(ExecutionEvent event) {
        end.clean();
        next.sessionEnded(event);
    }

    @Override
    public void projectDiscoveryStarted(ExecutionEvent event) {
        next.projectDiscoveryStarted(event);
    }

    @Override
    public void sessionStarted(ExecutionEvent event) {
        next.sessionStarted(event);
    }

    @Override
    public void projectSkipped(ExecutionEvent event) {
        next.projectSkipped(event);
    }

    @Override
    public void projectStarted(ExecutionEvent event) {
        next.projectStarted(event);
    }

    @Override
    public void projectSucceeded(ExecutionEvent event) {
        next.projectSucceeded(event);
    }

    @Override
    public void projectFailed(ExecutionEvent event) {
        next.projectFailed(event);
    }

    @Override
    public void mojoSkipped(ExecutionEvent event) {
        next.mojoSkipped(event);
    }

    @Override
    public void mojoStarted(ExecutionEvent event) {
        next.mojoStarted(event);
    }

    @Override
    public void mojoSucceeded(ExecutionEvent event) {
        next.mojoSucceeded(event);
    }

    @Override
    public void mojoFailed(ExecutionEvent event) {
        next.mojoFailed(event);
    }

    @Override
    public void forkStarted(ExecutionEvent event) {
        next.forkStarted(event);
    }

    @Override
    public void forkSucceeded(ExecutionEvent event) {
        next.forkSucceeded(event);
    }

    @Override
    public void forkFailed(ExecutionEvent event) {
        next.forkFailed(event);
    }

    @Override
    public void forkedProjectStarted(ExecutionEvent event) {
        next.forkedProjectStarted(event);
    }

    @Override
    public void forkedProjectSucceeded(ExecutionEvent event) {
        next.forkedProjectSucceeded(event);
    }

    @Override
    public void forkedProjectFailed(ExecutionEvent event) {
        next.forkedProjectFailed(event);
    }
}
