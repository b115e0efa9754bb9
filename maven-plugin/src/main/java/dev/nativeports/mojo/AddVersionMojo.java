package dev.nativeports.mojo;

import dev.nativeports.api.AddVersionOptions;
import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Records the current versions of the ports in <code>ports/</code> in the registry's index. */
@Mojo(name = "add-version", requiresProject = false, threadSafe = true)
public final class AddVersionMojo extends PortsMojo {
    /** The one port to record. The default is all of them. */
    @Parameter(property = "nativeports.port")
    private @Nullable String port;

    /** The registry's folder, which holds <code>ports/</code>. */
    @Parameter(property = "nativeports.registry", defaultValue = ".")
    private String registry = ".";

    /** Changes nothing, and fails if the index and <code>ports/</code> disagree. For CI. */
    @Parameter(property = "nativeports.check", defaultValue = "false")
    private boolean check;

    /** Rewrites a <code>vcpkg.json</code> that is not in vcpkg's standard form, instead of refusing it. */
    @Parameter(property = "nativeports.format", defaultValue = "false")
    private boolean format;

    /** Replaces the files of a recorded version. Only for a version that has not been published. */
    @Parameter(property = "nativeports.overwrite", defaultValue = "false")
    private boolean overwrite;

    /** Accepts a <code>version-string</code> that would fit a scheme with an order. */
    @Parameter(property = "nativeports.skipVersionFormatCheck", defaultValue = "false")
    private boolean skipVersionFormatCheck;

    /** Withdraws a recorded version, such as <code>zlib@1.3.1#2</code>, or several with commas between them. */
    @Parameter(property = "nativeports.withdraw")
    private @Nullable String withdraw;

    /** Why the version is withdrawn. Builds that have it locked fail with these words. */
    @Parameter(property = "nativeports.reason")
    private @Nullable String reason;

    @Override
    protected void run(Engine engine) {
        engine.addVersion(new AddVersionOptions(
                engine.path(registry), port, check, format, overwrite, skipVersionFormatCheck, withdraw, reason));
    }
}
