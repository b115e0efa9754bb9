package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.LockOptions;
import dev.nativeports.api.Options;
import dev.nativeports.api.PortException;
import java.util.List;
import java.util.Objects;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Writes or updates <code>nativeports.lock.json</code>, and prints what changed. */
@Mojo(name = "lock", requiresProject = false, threadSafe = true)
public final class LockMojo extends ProjectMojo {
    /** The one port to update. The default is all of them. */
    @Parameter(property = "nativeports.port")
    private @Nullable String port;

    /**
     * The triplets to lock for, each a name or <code>TARGET on HOST</code>. The default is this build's together with
     * those already in the file, or in a new file with Linux, macOS and Windows.
     */
    @Parameter(property = "nativeports.platforms")
    private List<String> platforms = List.of();

    /**
     * Whether to record each library's version and packages too, which installs them. Builds then take those versions.
     * The default is to go on as the file does.
     */
    @Parameter(property = "nativeports.pinLibraries")
    private @Nullable Boolean pinLibraries;

    @Override
    protected void prepare(Options.Builder options) {
        // In `mvn nativeports:lock nativeports:mirror`, the mirror has nothing yet that could be read.
        if (session().getGoals().stream().anyMatch(goal -> goal.endsWith(":mirror"))) {
            options.mirror(null);
        }
    }

    @Override
    protected boolean concerns(Engine engine) {
        return super.concerns(engine) && (port == null || engine.locks(port) != isSecondVisit());
    }

    /** What moved the port, such as a registry's version in the parent, may have outdated the other modules' files too. */
    @Override
    protected boolean visitsTwice() {
        return port != null;
    }

    @Override
    protected void run(Engine engine) {
        if (port != null && session().getProjects().size() > 1 && !engine.namesPorts()) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "no module of this build uses " + port)
                    .hint(Hint.goal("tree"), " shows the ports that they use");
        }
        // A POM that always sets locked must still be able to update its lock file.
        boolean checkOnly = isLocked() && session().getUserProperties().containsKey("nativeports.locked");
        engine.lock(new LockOptions(
                port,
                isSecondVisit(),
                platforms.stream().filter(Objects::nonNull).toList(),
                pinLibraries,
                checkOnly));
    }
}
