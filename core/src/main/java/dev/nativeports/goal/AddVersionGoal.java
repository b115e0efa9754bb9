package dev.nativeports.goal;

import dev.nativeports.diagnostic.Log;
import dev.nativeports.host.AddVersion;
import dev.nativeports.host.IndexCheck;
import dev.nativeports.host.RegistryFolder;
import org.jspecify.annotations.Nullable;

/** The {@code add-version} goal. */
public record AddVersionGoal(RegistryFolder registry, Log log) {

    /** Records one port, or all of them. */
    public void run(@Nullable String port, AddVersion.Options options) {
        new AddVersion(registry, options, log).record(port);
    }

    public void check() {
        new IndexCheck(registry).require();
        log.info("the index agrees with ports/");
    }
}
