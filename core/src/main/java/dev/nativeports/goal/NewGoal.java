package dev.nativeports.goal;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.NewPortOptions;
import dev.nativeports.author.AuthorPorts;
import dev.nativeports.author.NewPort;

/** The {@code new} goal. */
public final class NewGoal {

    private final NewPort writer;
    private final AuthorPorts ports;
    private final Log log;

    public NewGoal(NewPort writer, AuthorPorts ports, Log log) {
        this.writer = writer;
        this.ports = ports;
        this.log = log;
    }

    public void run(NewPortOptions options) {
        String name = writer.write(options, ports.portsFolder()).toFile().getName();
        log.info(log.spell(
                "Next: run the goals lint and test-port with ",
                Hint.option("port", name),
                ", and use the port with ",
                Hint.option("overlayPorts", "ports")));
    }
}
