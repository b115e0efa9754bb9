package dev.nativeports.resolver;

import dev.nativeports.api.Network;
import dev.nativeports.api.Network.TransferException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.aether.ConfigurationProperties;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.deployment.DeployRequest;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.spi.connector.transport.GetTask;
import org.eclipse.aether.spi.connector.transport.PutTask;
import org.eclipse.aether.spi.connector.transport.TransportListener;
import org.eclipse.aether.spi.connector.transport.Transporter;
import org.eclipse.aether.spi.connector.transport.TransporterProvider;
import org.eclipse.aether.transfer.TransferCancelledException;

/** Reads and writes a repository's files past the local repository, which would keep answering for a copy that is gone or bad. */
final class RepositoryConnection implements Network.Connection {
    private static final long PATIENCE_MILLIS = 30_000;
    private static final long BUSY_PAUSE_MILLIS = 5_000;
    private static final int ATTEMPTS = 3;

    private final RepositorySystem system;
    private final TransporterProvider transporters;
    private final RepositorySystemSession session;
    private final RemoteRepository repository;

    RepositoryConnection(
            RepositorySystem system,
            TransporterProvider transporters,
            RepositorySystemSession session,
            RemoteRepository repository) {
        this.system = system;
        this.transporters = transporters;
        this.session = session;
        this.repository = repository;
    }

    @Override
    public void get(String path, Path file) throws TransferException {
        patiently(() -> watched(new GetTask(URI.create(path)).setDataFile(file.toFile())));
    }

    @Override
    public void put(String path, String text) throws TransferException {
        patiently(() -> {
            try (Transporter transporter = transporters.newTransporter(session, repository)) {
                transporter.put(new PutTask(URI.create(path)).setDataString(text));
                return path;
            }
        });
    }

    @Override
    public void deploy(Map<String, Path> artifacts) throws TransferException {
        DeployRequest request = new DeployRequest().setRepository(repository);
        artifacts.forEach(
                (coordinates, file) -> request.addArtifact(new DefaultArtifact(coordinates).setFile(file.toFile())));
        patiently(() -> system.deploy(session, request));
    }

    /** Maven 3.9 and newer wait for a busy server as long as it asks. Maven 3.8 does not, and does not show what it asks. */
    private static void patiently(Callable<?> transfer) throws TransferException {
        for (int attempt = 1; ; attempt++) {
            try {
                Thread.sleep(BUSY_PAUSE_MILLIS * (attempt - 1));
                transfer.call();
                return;
            } catch (TransferException e) {
                throw e;
            } catch (Exception e) {
                boolean wagon = TransferFailures.causes(e)
                        .anyMatch(cause -> cause.getClass().getName().contains(".wagon."));
                if (attempt == ATTEMPTS || !wagon || !TransferFailures.answered(503, e)) {
                    throw TransferFailures.withCause(e);
                }
            }
        }
    }

    private GetTask watched(GetTask task) throws Exception {
        Pulse pulse = new Pulse();
        task.setListener(pulse);
        Transporter transporter = transporters.newTransporter(session, repository);
        FutureTask<GetTask> transfer = new FutureTask<>(() -> get(transporter, task));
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

    /** Runs a task, and closes the transporter. */
    static GetTask get(Transporter transporter, GetTask task) throws Exception {
        try (transporter) {
            try {
                transporter.get(task);
                return task;
            } catch (Exception e) {
                throw transporter.classify(e) == Transporter.ERROR_NOT_FOUND ? TransferFailures.missing(e) : e;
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
