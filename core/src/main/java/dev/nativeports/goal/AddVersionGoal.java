package dev.nativeports.goal;

import dev.nativeports.api.Log;
import dev.nativeports.publish.AddVersion;
import dev.nativeports.publish.IndexCheck;
import dev.nativeports.publish.RegistryFolder;
import dev.nativeports.publish.Withdrawal;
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

    /** Withdraws versions. A new version in the folder of such a port is recorded first, to take its place. */
    public void withdraw(@Nullable String versions, @Nullable String reason, AddVersion.Options options) {
        Withdrawal withdrawal = new Withdrawal(registry, versions, reason, log);
        withdrawal.unrecorded().forEach(port -> run(port, options));
        withdrawal.write();
    }

    public void check() {
        new IndexCheck(registry).require();
        log.info("the index agrees with ports/");
    }
}
