package dev.nativeports.goal;

import dev.nativeports.api.Log;
import dev.nativeports.publish.AddVersion;
import dev.nativeports.publish.IndexCheck;
import dev.nativeports.publish.RegistryFolder;
import org.jspecify.annotations.Nullable;

/** The {@code add-version} goal. */
public final class AddVersionGoal {

    private final RegistryFolder registry;
    private final Log log;

    public AddVersionGoal(RegistryFolder registry, Log log) {
        this.registry = registry;
        this.log = log;
    }

    /** Records one port, or all of them. */
    public void run(@Nullable String port, AddVersion.Options options) {
        new AddVersion(registry, options, log).record(port);
    }

    public void check() {
        new IndexCheck(registry).require();
        log.info("the index agrees with ports/");
    }
}
