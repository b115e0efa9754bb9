package dev.nativeports.workflow;

import dev.nativeports.fetch.BinaryCache;
import dev.nativeports.fetch.Transport;
import dev.nativeports.model.Log;
import dev.nativeports.model.Settings;
import dev.nativeports.model.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.process.Services;
import dev.nativeports.store.RemoteCache;
import dev.nativeports.store.Store;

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
