package dev.nativeports.workflow;

import dev.nativeports.fetch.Transport;
import dev.nativeports.model.Log;
import dev.nativeports.model.Settings;
import dev.nativeports.model.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.process.Services;

/** What a goal works with. */
public record Context(Settings settings, Services services, Transport transport) {

    public static Context of(Settings settings, Machine machine, Transport transport, Log log) {
        return new Context(settings, Services.of(machine, Triplet.host(), settings.cache(), log), transport);
    }

    public Log log() {
        return services.log();
    }

    public Machine machine() {
        return services.machine();
    }
}
