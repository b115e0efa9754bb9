package dev.nativeports.goal;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.author.AuthorPorts;
import dev.nativeports.author.CondaPinUpdater;
import dev.nativeports.port.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The {@code pin} goal. */
public final class PinGoal {

    private final CondaPinUpdater pins;
    private final AuthorPorts ports;
    private final Log log;

    public PinGoal(CondaPinUpdater pins, AuthorPorts ports, Log log) {
        this.pins = pins;
        this.ports = ports;
        this.log = log;
    }

    /** Renews the ports named, or all of the author's. An entry that fails stays as it is, and fails the goal at the end. */
    public void run(List<Request> requests) {
        List<Request> chosen = ports.orAll(requests);
        List<Path> folders = ports.folders(chosen);
        Set<String> changed = new LinkedHashSet<>();
        List<Message> problems = new ArrayList<>();
        ErrorKind kind = null;
        for (int i = 0; i < folders.size(); i++) {
            String name = chosen.get(i).name();
            List<CondaPinUpdater.Outcome> outcomes = pins.renew(folders.get(i));
            if (outcomes.isEmpty()) {
                log.info(name + " has no conda entry");
            }
            for (CondaPinUpdater.Outcome outcome : outcomes) {
                String subject = name + " for " + outcome.platform() + ": ";
                if (outcome instanceof CondaPinUpdater.Failed failed) {
                    problems.add(Message.of(subject, failed.cause().message()));
                    kind = failed.cause().kind();
                } else if (outcome instanceof CondaPinUpdater.Pinned pinned) {
                    log.info(subject + pinned.after().get(0) + (pinned.rewritten() ? " is pinned" : " is up to date"));
                    list("- ", pinned.before(), pinned.after());
                    list("+ ", pinned.after(), pinned.before());
                    if (pinned.rewritten()) {
                        changed.add(name);
                    }
                }
            }
        }
        if (!changed.isEmpty()) {
            log.info(log.spell(
                    "Next: run test-port with ",
                    Hint.option("port", String.join(",", changed)),
                    ". A port that is published needs a new port-version, and add-version."));
        }
        if (kind != null) {
            throw new PortException(kind, "some entries were not pinned, and are as they were").evidence(problems);
        }
    }

    private void list(String mark, List<String> specs, List<String> except) {
        specs.stream().filter(spec -> !except.contains(spec)).forEach(spec -> log.info("  " + mark + spec));
    }
}
