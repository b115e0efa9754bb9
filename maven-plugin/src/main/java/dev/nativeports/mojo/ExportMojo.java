package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Writes the ports and all that they load into one ordinary prefix, which needs no cache and may be moved. */
@Mojo(name = "export", requiresProject = false, threadSafe = true)
public final class ExportMojo extends ProjectMojo {
    /**
     * The folder to write. It must be new, empty or an earlier export. Each of several targets gets a subfolder.
     * The default is <code>target/nativeports-prefix</code>.
     */
    @Parameter(property = "nativeports.exportTo")
    private @Nullable String exportTo;

    @Override
    protected void run(Engine engine) {
        engine.export(
                exportTo == null ? null : engine.path(exportTo),
                isInReactor() ? project().getArtifactId() : null);
    }
}
