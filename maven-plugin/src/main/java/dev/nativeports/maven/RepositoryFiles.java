package dev.nativeports.maven;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.aether.ConfigurationProperties;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.spi.connector.transport.GetTask;
import org.eclipse.aether.spi.connector.transport.Transporter;
import org.eclipse.aether.spi.connector.transport.TransporterProvider;

/** Reads a repository's files past the local repository, which would keep answering for a copy that is gone or bad. */
final class RepositoryFiles {
    /** Maven's own default is half an hour. */
    private static final int PATIENCE_MILLIS = 30_000;

    private RepositoryFiles() {}

    /** False when the repository has no such file. {@code session} is changed. */
    static boolean copy(
            TransporterProvider transporters,
            DefaultRepositorySystemSession session,
            RemoteRepository repository,
            Artifact artifact,
            Path file)
            throws Exception {
        for (String timeout :
                List.of(ConfigurationProperties.REQUEST_TIMEOUT, "aether.transport.http.requestTimeout")) {
            session.setConfigProperty(timeout, session.getConfigProperties().getOrDefault(timeout, PATIENCE_MILLIS));
        }
        String name = artifact.getArtifactId() + "-" + artifact.getVersion()
                + (artifact.getClassifier().isEmpty() ? "" : "-" + artifact.getClassifier()) + "."
                + artifact.getExtension();
        String path = String.join(
                "/", artifact.getGroupId().replace('.', '/'), artifact.getArtifactId(), artifact.getVersion(), name);
        try (Transporter transporter = transporters.newTransporter(session, repository)) {
            try {
                transporter.get(new GetTask(URI.create(path)).setDataFile(file.toFile()));
                return true;
            } catch (Exception e) {
                if (transporter.classify(e) == Transporter.ERROR_NOT_FOUND) {
                    return false;
                }
                throw e;
            }
        }
    }
}
