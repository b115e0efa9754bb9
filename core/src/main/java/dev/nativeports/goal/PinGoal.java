package dev.nativeports.goal;

import dev.nativeports.author.AuthorPorts;
import dev.nativeports.author.PortPins;
import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.port.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The {@code pin} goal. */
public record PinGoal(PortPins pins, AuthorPorts ports, Log log) {

    /** Renews the ports named, or all of the author's. An entry that fails stays as it is, and fails the goal at the end. */
    public void run(List<Request> requests) {
        List<Request> chosen = ports.orAll(requests);
        List<Path> folders = ports.folders(chosen);
        Set<String> changed = new LinkedHashSet<>();
        List<String> problems = new ArrayList<>();
        ErrorKind kind = null;
        for (int i = 0; i < folders.size(); i++) {
            String name = chosen.get(i).name();
            List<PortPins.Outcome> outcomes = pins.renew(folders.get(i));
            if (outcomes.isEmpty()) {
                log.info(name + " has no conda entry");
            }
            for (PortPins.Outcome outcome : outcomes) {
                String subject = name + " for " + outcome.platform() + ": ";
                if (outcome instanceof PortPins.Failed failed) {
                    problems.add(subject + failed.cause().getMessage());
                    kind = failed.cause().kind();
                } else if (outcome instanceof PortPins.Pinned pinned) {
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
            log.info("Next: run test-port with -Dnativeports.port=" + String.join(",", changed)
                    + ". A port that is published needs a new port-version, and add-version.");
        }
        if (kind != null) {
            throw new PortException(kind, "some entries were not pinned, and are as they were").evidence(problems);
        }
    }

    private void list(String mark, List<String> specs, List<String> except) {
        specs.stream().filter(spec -> !except.contains(spec)).forEach(spec -> log.info("  " + mark + spec));
    }
}
