package dev.nativeports.source.apt;

import dev.nativeports.api.Log;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.net.Mirror;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.TextRule;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.source.Recipe;
import dev.nativeports.store.Store;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the apt clients and fetchers of one build. */
public final class AptAccess {
    public static final TextRule PACKAGE =
            TextRule.matching("[a-z0-9][a-z0-9+.-]*[a-z0-9+]", "a Debian package's name");

    private final Machine machine;
    private final Commands commands;
    private final Store store;
    private final Triplet host;
    private final @Nullable Mirror mirror;
    private final boolean offline;
    private final Log log;
    private @Nullable Boolean systemListsCover;

    /**
     * @param mirror when present, it answers in place of apt
     */
    public AptAccess(
            Machine machine,
            Commands commands,
            Store store,
            Triplet host,
            @Nullable Mirror mirror,
            boolean offline,
            Log log) {
        this.machine = machine;
        this.commands = commands;
        this.store = store;
        this.host = host;
        this.mirror = mirror;
        this.offline = offline;
        this.log = log;
    }

    String hostArchitecture() {
        return DebianNames.architecture(host.architecture());
    }

    public AptFetcher sourcePackage(String name) {
        return fetcher(List.of(name), AptFetcher.SOURCE, Map.of());
    }

    /** {@code locked} has the lock file's versions, by package. */
    Recipe recipe(LibraryNeed need, AptEntry entry, Map<String, String> locked) {
        String architecture = DebianNames.architecture(need.triplet().architecture());
        return new AptRecipe(machine, host, need, entry, fetcher(entry.packages(), architecture, locked));
    }

    /** The caller closes it. */
    AptClient newClient(String architecture, boolean sources) throws IOException {
        return new AptClient(machine, commands, store.scratch("apt"), architecture, sources, log);
    }

    /** Asked once, since apt reads all its lists to answer. */
    synchronized boolean systemListsCoverEachRepository() {
        if (systemListsCover == null) {
            systemListsCover = SystemPackageLists.coverEachRepository(machine, commands);
        }
        return systemListsCover;
    }

    private AptFetcher fetcher(List<String> names, String architecture, Map<String, String> locked) {
        return new AptFetcher(this, machine, commands, store, mirror, offline, log, names, architecture, locked);
    }
}
