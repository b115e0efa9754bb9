package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import dev.nativeports.api.Inspection;
import java.nio.charset.StandardCharsets;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Lists the native libraries in a jar, nested and shaded ones too, with version, source and licence. It needs no POM. */
@Mojo(name = "inspect", requiresProject = false, aggregator = true, threadSafe = true)
public final class InspectMojo extends PortsMojo {
    /** The jar, war or zip file, or a folder of them. A relative path starts at the current folder. */
    @Parameter(property = "nativeports.jar")
    private @Nullable String jar;

    /**
     * Prints the list as JSON, even with <code>-q</code>, and writes no file. Otherwise it is logged as text, and the JSON goes to
     * <code>target/nativeports-inspect.json</code>.
     */
    @Parameter(property = "nativeports.json", defaultValue = "false")
    private boolean json;

    @Override
    protected void run(Engine engine) {
        Inspection found = engine.inspect(jar);
        if (json) {
            System.out.writeBytes(found.json().getBytes(StandardCharsets.UTF_8));
            System.out.flush();
        } else {
            found.deliver(buildDirectory(), log());
        }
    }
}
