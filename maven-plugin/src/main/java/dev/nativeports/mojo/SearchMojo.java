package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import java.util.Objects;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Finds ports by name and description. */
@Mojo(name = "search", requiresProject = false, threadSafe = true)
public final class SearchMojo extends PortsMojo {
    /** Words that a port's name, description or feature names must all contain. The default is <code>nativeports.port</code>. With none, every port is listed. */
    @Parameter(property = "nativeports.query", defaultValue = "${nativeports.port}")
    private @Nullable String query;

    @Override
    protected void run(Engine engine) {
        engine.search(Objects.requireNonNullElse(query, ""));
    }
}
