package dev.nativeports.goal;

import dev.nativeports.diagnostic.Log;
import dev.nativeports.net.BinaryCache;
import dev.nativeports.net.Transport;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.store.RemoteCache;
import dev.nativeports.store.Store;
import dev.nativeports.toolchain.Services;

/** What a goal works with. */
public record Context(Settings settings, Services services, Transport transport) {

    public static Context of(Settings settings, Machine machine, Transport transport, Log log) {
        String repository = settings.binaryCache();
        if (repository == null && settings.binaryCachePush()) {
            log.warn("binaryCachePush is on, but nothing is pushed until binaryCache names a repository as id::url");
        }
        RemoteCache remote = repository == null
                ? RemoteCache.NONE
                : new BinaryCache(
                        repository, settings.binaryCachePush(), settings.symbolCeilings(), transport, machine, log);
        Store store = new Store(settings.cache(), log, remote);
        return new Context(settings, Services.of(machine, Triplet.host(), store, log), transport);
    }

    public Log log() {
        return services.log();
    }

    public Machine machine() {
        return services.machine();
    }
}
