package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import dev.nativeports.api.PublishOptions;
import java.util.Objects;
import org.apache.maven.model.DeploymentRepository;
import org.apache.maven.model.DistributionManagement;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Deploys a registry, with all its versions, as a Maven artifact, and writes its HTML catalogue. */
@Mojo(name = "publish", requiresProject = false, threadSafe = true)
public final class PublishMojo extends PortsMojo {
    /** The registry's folder, which holds its index. */
    @Parameter(property = "nativeports.registry", defaultValue = ".")
    private String registry = ".";

    /** The artifact, as <code>groupId:artifactId:version</code>. The default is the project's own. */
    @Parameter(property = "nativeports.coordinates")
    private @Nullable String coordinates;

    /** The Maven repository, as <code>id::url</code>. The default is the one that <code>mvn deploy</code> would use. */
    @Parameter(property = "nativeports.repository", defaultValue = "${altDeploymentRepository}")
    private @Nullable String repository;

    /** Replaces a release that was published with other content. Projects that have locked it will fail. */
    @Parameter(property = "nativeports.overwrite", defaultValue = "false")
    private boolean overwrite;

    /** Writes the zip file and the catalogue, and deploys nothing. */
    @Parameter(property = "nativeports.dryRun", defaultValue = "false")
    private boolean dryRun;

    @Parameter(defaultValue = "${plugin.version}", readonly = true)
    private String pluginVersion = "";

    @Override
    protected void run(Engine engine) {
        String own = hasPom()
                ? project().getGroupId() + ":" + project().getArtifactId() + ":"
                        + project().getVersion()
                : null;
        DistributionManagement management =
                Objects.requireNonNullElseGet(project().getDistributionManagement(), DistributionManagement::new);
        engine.publish(new PublishOptions(
                engine.path(registry),
                coordinates != null ? coordinates : own,
                destination(management.getRepository()),
                destination(management.getSnapshotRepository()),
                dryRun,
                overwrite,
                pluginVersion));
    }

    private @Nullable String destination(@Nullable DeploymentRepository declared) {
        if (repository != null) {
            // Older deploy plugins had a layout between the id and the URL.
            return repository.replace("::default::", "::");
        }
        return declared == null ? null : declared.getId() + "::" + declared.getUrl();
    }
}
