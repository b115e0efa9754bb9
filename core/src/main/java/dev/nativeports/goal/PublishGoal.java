package dev.nativeports.goal;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.host.Publication;
import dev.nativeports.host.RegistryFolder;
import dev.nativeports.net.Transport;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.registry.RegistryArtifact;
import dev.nativeports.source.Sources;
import org.jspecify.annotations.Nullable;

/** The {@code publish} goal. */
public record PublishGoal(RegistryFolder registry, Sources sources, Transport transport, BuildFolder folder, Log log) {

    /**
     * How to publish.
     *
     * @param repository as {@code id::url}; a dry run needs none
     */
    public record Options(@Nullable String repository, boolean dryRun, boolean overwrite, String pluginVersion) {}

    public void run(RegistryArtifact artifact, Options options) {
        String repository = options.repository();
        if (repository == null && !options.dryRun()) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "there is no repository to publish to")
                    .hint("pass -Dnativeports.repository=id::url, or add <distributionManagement> to the POM");
        }
        Publication publication = new Publication(registry, sources, artifact, folder.output(), log);
        publication.write(repository, options.pluginVersion());
        if (repository != null && !options.dryRun()) {
            publication.deploy(transport, repository, options.overwrite());
        }
    }
}
