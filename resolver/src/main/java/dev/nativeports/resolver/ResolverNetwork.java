package dev.nativeports.resolver;

import dev.nativeports.api.Log;
import dev.nativeports.api.Network;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.DefaultSessionData;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.repository.RepositoryPolicy;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.VersionRangeRequest;
import org.eclipse.aether.resolution.VersionRangeResolutionException;
import org.eclipse.aether.resolution.VersionRangeResult;
import org.eclipse.aether.spi.connector.transport.TransporterProvider;
import org.eclipse.aether.transfer.ArtifactNotFoundException;
import org.eclipse.aether.transfer.MetadataNotFoundException;
import org.jspecify.annotations.Nullable;

/** The network through Maven Resolver. */
public final class ResolverNetwork implements Network {
    private final RepositorySystemSession session;
    private final RepositorySystem system;
    private final List<RemoteRepository> projectRepositories;
    private final TransporterProvider transporters;
    private final DownloadRoutes downloads;
    private final Log log;

    /** {@code serverHeaders} gives the request headers of the server with an id, and is empty if there is no such server. */
    public ResolverNetwork(
            RepositorySystemSession session,
            RepositorySystem system,
            TransporterProvider transporters,
            List<RemoteRepository> projectRepositories,
            Function<String, Optional<Map<String, String>>> serverHeaders,
            Log log) {
        this.session = session;
        this.system = system;
        this.projectRepositories = projectRepositories;
        this.transporters = transporters;
        this.downloads = new DownloadRoutes(this.session, transporters, projectRepositories, serverHeaders);
        this.log = log;
    }

    @Override
    public boolean offline() {
        return session.isOffline();
    }

    @Override
    public Duration timeout() {
        return downloads.patience();
    }

    @Override
    public Route route(URI url) {
        return downloads.route(url);
    }

    @Override
    public boolean downloadInstead(URI url, Path file) throws TransferException {
        boolean needed = downloads.needsTunnelPassword(url);
        if (needed) {
            downloads.throughMaven(url, file);
        }
        return needed;
    }

    @Override
    public List<Repository> projectRepositories() {
        return projectRepositories.stream().map(ResolverNetwork::plain).toList();
    }

    @Override
    public Optional<Path> resolve(String coordinates) throws TransferException {
        return resolve(freshSession(projectRepositories), projectRepositories, coordinates);
    }

    @Override
    public Optional<Repository> mirrorOf(Repository repository) {
        return Optional.of(forResolution(repository))
                .filter(asked -> !asked.getMirroredRepositories().isEmpty())
                .map(ResolverNetwork::plain);
    }

    @Override
    public Optional<Path> resolve(Repository repository, boolean useMirror, String coordinates)
            throws TransferException {
        List<RemoteRepository> asked = List.of(
                useMirror ? forResolution(repository) : system.newDeploymentRepository(session, remote(repository)));
        return resolve(
                freshSession(asked).setChecksumPolicy(RepositoryPolicy.CHECKSUM_POLICY_FAIL), asked, coordinates);
    }

    private Optional<Path> resolve(
            DefaultRepositorySystemSession context, List<RemoteRepository> repositories, String coordinates)
            throws TransferException {
        DefaultArtifact artifact = new DefaultArtifact(coordinates);
        if (artifact.getExtension().endsWith(".asc")) {
            // Maven deploys a signature with no checksums, and Maven 3.8 then misses them.
            context.setChecksumPolicy(RepositoryPolicy.CHECKSUM_POLICY_IGNORE);
        }
        try {
            return Optional.of(system.resolveArtifact(context, new ArtifactRequest(artifact, repositories, null))
                    .getArtifact()
                    .getFile()
                    .toPath());
        } catch (ArtifactResolutionException e) {
            for (Exception problem : e.getResult().getExceptions()) {
                if (!(problem instanceof ArtifactNotFoundException || problem instanceof MetadataNotFoundException)) {
                    throw TransferFailures.of(problem);
                }
            }
            return Optional.empty();
        }
    }

    @Override
    public List<String> laterVersions(@Nullable Repository repository, String coordinates) throws TransferException {
        List<RemoteRepository> asked = repository == null ? projectRepositories : List.of(forResolution(repository));
        DefaultRepositorySystemSession fresh = freshSession(asked);
        // A module of the reactor is not published.
        fresh.setWorkspaceReader(null);
        DefaultArtifact artifact = new DefaultArtifact(coordinates);
        try {
            VersionRangeResult listed = system.resolveVersionRange(
                    fresh,
                    new VersionRangeRequest(artifact.setVersion("(" + artifact.getVersion() + ",)"), asked, null));
            for (Exception problem : listed.getExceptions()) {
                if (!(problem instanceof MetadataNotFoundException)
                        && (repository != null || listed.getVersions().isEmpty())) {
                    throw TransferFailures.of(problem);
                }
            }
            return listed.getVersions().stream().map(Object::toString).toList();
        } catch (VersionRangeResolutionException e) {
            throw TransferFailures.of(e);
        }
    }

    @Override
    public Connection connect(Repository repository) {
        RemoteRepository named = remote(repository);
        DefaultRepositorySystemSession fresh = freshSession(List.of(named));
        if (repository.holdsSecret()) {
            // Resolver only warns of metadata that has no checksum, and does so with the whole address.
            fresh.setChecksumPolicy(RepositoryPolicy.CHECKSUM_POLICY_IGNORE);
        }
        return new RepositoryConnection(system, transporters, fresh, system.newDeploymentRepository(fresh, named));
    }

    private RemoteRepository forResolution(Repository repository) {
        return system.newResolutionRepositories(session, List.of(remote(repository)))
                .get(0);
    }

    /** Resolver remembers "not found", on disk and in its session, which would hide a newly uploaded file. Folders stay readable offline. */
    private DefaultRepositorySystemSession freshSession(List<RemoteRepository> repositories) {
        DefaultRepositorySystemSession fresh = new DefaultRepositorySystemSession(session);
        fresh.setResolutionErrorPolicy(null);
        fresh.setData(new DefaultSessionData());
        fresh.setUpdatePolicy(RepositoryPolicy.UPDATE_POLICY_ALWAYS);
        fresh.setConfigProperty("aether.offline.protocols", "file");
        if (repositories.stream().map(ResolverNetwork::plain).anyMatch(Repository::holdsSecret)) {
            // Maven's listeners log the whole address of every transfer.
            fresh.setTransferListener(new RedactedTransferLog(log));
            fresh.setRepositoryListener(null);
        }
        return fresh;
    }

    private static Repository plain(RemoteRepository repository) {
        return new Repository(repository.getId(), repository.getUrl());
    }

    public static RemoteRepository remote(Repository repository) {
        return new RemoteRepository.Builder(repository.id(), "default", repository.url()).build();
    }
}
