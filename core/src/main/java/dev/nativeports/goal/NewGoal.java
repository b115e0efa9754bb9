package dev.nativeports.goal;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.NewPortOptions;
import dev.nativeports.author.AuthorPorts;
import dev.nativeports.author.NewPort;
import dev.nativeports.author.PortFork;
import java.nio.file.Path;

/** The {@code new} goal. */
public final class NewGoal {

    private final NewPort writer;
    private final PortFork forks;
    private final AuthorPorts ports;
    private final Log log;

    public NewGoal(NewPort writer, PortFork forks, AuthorPorts ports, Log log) {
        this.writer = writer;
        this.forks = forks;
        this.ports = ports;
        this.log = log;
    }

    public void run(NewPortOptions options) {
        Path folder = options.fork() == null
                ? writer.write(options, ports.portsFolder())
                : forks.write(options.fork(), options.port(), options.patches(), ports.portsFolder());
        String name = folder.toFile().getName();
        log.info(log.spell(
                "Next: run the goals lint and test-port with ",
                Hint.option("port", name),
                ", and use the port with ",
                Hint.option("overlayPorts", "ports")));
    }
}
