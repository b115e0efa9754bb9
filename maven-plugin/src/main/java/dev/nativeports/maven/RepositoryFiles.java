package dev.nativeports.maven;

import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.aether.ConfigurationProperties;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.spi.connector.transport.GetTask;
import org.eclipse.aether.spi.connector.transport.TransportListener;
import org.eclipse.aether.spi.connector.transport.Transporter;
import org.eclipse.aether.spi.connector.transport.TransporterProvider;
import org.eclipse.aether.transfer.TransferCancelledException;

/** Reads a repository's files past the local repository, which would keep answering for a copy that is gone or bad. */
final class RepositoryFiles {
    private static final long PATIENCE_MILLIS = 30_000;

    private RepositoryFiles() {}

    /** False when the repository has no such file. */
    static boolean copy(
            TransporterProvider transporters,
            RepositorySystemSession session,
            RemoteRepository repository,
            Artifact artifact,
            Path file)
            throws Exception {
        String name = artifact.getArtifactId() + "-" + artifact.getVersion()
                + (artifact.getClassifier().isEmpty() ? "" : "-" + artifact.getClassifier()) + "."
                + artifact.getExtension();
        String path = String.join(
                "/", artifact.getGroupId().replace('.', '/'), artifact.getArtifactId(), artifact.getVersion(), name);
        Pulse pulse = new Pulse();
        GetTask task = new GetTask(URI.create(path)).setDataFile(file.toFile()).setListener(pulse);
        Transporter transporter = transporters.newTransporter(session, repository);
        FutureTask<Boolean> transfer = new FutureTask<>(() -> get(transporter, task));
        // Maven 3.8 waits half an hour for a silent server, whatever its session says, and cannot be interrupted.
        Thread worker = new Thread(transfer, "nativeports-transfer");
        worker.setDaemon(true);
        worker.start();
        String given = String.valueOf(session.getConfigProperties().get(ConfigurationProperties.REQUEST_TIMEOUT));
        long patience = given.matches("[1-9][0-9]{0,8}") ? Long.parseLong(given) : PATIENCE_MILLIS;
        try {
            while (true) {
                try {
                    return transfer.get(patience, TimeUnit.MILLISECONDS);
                } catch (TimeoutException e) {
                    if (!pulse.beaten.getAndSet(false)) {
                        throw new SocketTimeoutException("the server was silent for " + patience / 1000 + " s");
                    }
                }
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        } finally {
            pulse.abandoned = true;
        }
    }

    private static boolean get(Transporter transporter, GetTask task) throws Exception {
        try (transporter) {
            try {
                transporter.get(task);
                return true;
            } catch (Exception e) {
                if (transporter.classify(e) == Transporter.ERROR_NOT_FOUND) {
                    return false;
                }
                throw e;
            }
        }
    }

    /** Notes that bytes arrive, and stops a transfer that nobody waits for any more. */
    private static final class Pulse extends TransportListener {
        final AtomicBoolean beaten = new AtomicBoolean();
        volatile boolean abandoned;

        @Override
        public void transportProgressed(ByteBuffer data) throws TransferCancelledException {
            if (abandoned) {
                throw new TransferCancelledException();
            }
            beaten.set(true);
        }
    }
}
