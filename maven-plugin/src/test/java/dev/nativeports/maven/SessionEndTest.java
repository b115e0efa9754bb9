package dev.nativeports.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.BuildSession;
import java.lang.ref.Reference;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.maven.execution.DefaultMavenExecutionRequest;
import org.apache.maven.execution.DefaultMavenExecutionResult;
import org.apache.maven.execution.MavenSession;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.junit.jupiter.api.Test;

class SessionEndTest {
    private record Claim(CountDownLatch closed) implements BuildSession.Resource {
        @Override
        public void close() {
            closed.countDown();
        }
    }

    /** Eclipse makes a request for each goal of an import, and they share the session's data. */
    @Test
    void aSessionThatNeverEndsLastsWhileItsDataDoes() throws InterruptedException {
        CountDownLatch closed = new CountDownLatch(1);

        assertThat(closesWhileItsDataIsInUse(closed)).isFalse();

        assertThat(closesOnCollection(closed, 100)).isTrue();
    }

    @SuppressWarnings("deprecation")
    private static boolean closesWhileItsDataIsInUse(CountDownLatch closed) throws InterruptedException {
        DefaultRepositorySystemSession shared = new DefaultRepositorySystemSession();
        SessionEnd.sessionOf(new MavenSession(
                        null, shared, new DefaultMavenExecutionRequest(), new DefaultMavenExecutionResult()))
                .resource(Claim.class, () -> new Claim(closed));
        try {
            return closesOnCollection(closed, 3);
        } finally {
            Reference.reachabilityFence(shared);
        }
    }

    private static boolean closesOnCollection(CountDownLatch closed, int attempts) throws InterruptedException {
        for (int i = 0; i < attempts; i++) {
            System.gc();
            if (closed.await(100, TimeUnit.MILLISECONDS)) {
                return true;
            }
        }
        return false;
    }
}
