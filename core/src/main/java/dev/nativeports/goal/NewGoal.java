package dev.nativeports.goal;

import dev.nativeports.author.AuthorPorts;
import dev.nativeports.author.NewPort;
import dev.nativeports.author.NewPortOptions;
import dev.nativeports.diagnostic.Log;

/** The {@code new} goal. */
public record NewGoal(NewPort writer, AuthorPorts ports, Log log) {
    public void run(NewPortOptions options) {
        String name = writer.write(options, ports.portsFolder()).toFile().getName();
        log.info("Next: run the goals lint and test-port with -Dnativeports.port=" + name
                + ", and use the port with -Dnativeports.overlayPorts=ports");
    }
}
