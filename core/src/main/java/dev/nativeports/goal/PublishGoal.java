package dev.nativeports.goal;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.api.PublishOptions;
import dev.nativeports.net.Transport;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.publish.Publication;
import dev.nativeports.publish.RegistryFolder;
import dev.nativeports.registry.RegistryArtifact;
import dev.nativeports.signing.SigningKey;
import dev.nativeports.source.Sources;
import java.util.Optional;
import java.util.function.Supplier;

/** The {@code publish} goal. */
public final class PublishGoal {

    private final RegistryFolder registry;
    private final Sources sources;
    private final Supplier<Optional<SigningKey>> signingKey;
    private final Transport transport;
    private final BuildFolder folder;
    private final Log log;

    public PublishGoal(
            RegistryFolder registry,
            Sources sources,
            Supplier<Optional<SigningKey>> signingKey,
            Transport transport,
            BuildFolder folder,
            Log log) {
        this.registry = registry;
        this.sources = sources;
        this.signingKey = signingKey;
        this.transport = transport;
        this.folder = folder;
        this.log = log;
    }

    public void run(PublishOptions options) {
        if (options.coordinates() == null) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "the registry has no coordinates")
                    .hint("pass ", Hint.option("coordinates", "groupId:artifactId:version"));
        }
        RegistryArtifact artifact = RegistryArtifact.parse(options.coordinates());
        String repository = artifact.isSnapshot() && options.snapshotRepository() != null
                ? options.snapshotRepository()
                : options.repository();
        if (repository == null && !options.dryRun()) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "there is no repository to publish to")
                    .hint(
                            "pass ",
                            Hint.option("repository", "id::url"),
                            ", or add ",
                            Hint.Term.DEPLOYMENT_TARGET,
                            " to ",
                            Hint.Term.BUILD_FILE);
        }
        Publication publication =
                new Publication(registry, sources, artifact, signingKey.get().orElse(null), folder.output(), log);
        publication.write(repository, options.pluginVersion());
        if (repository != null && !options.dryRun()) {
            publication.deploy(transport, repository, options.overwrite());
        }
    }
}
