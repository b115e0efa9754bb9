package dev.nativeports.goal;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.author.AuthorPorts;
import dev.nativeports.author.Lint;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The {@code lint} goal. */
public final class LintGoal {

    private final Lint lint;
    private final AuthorPorts ports;
    private final List<Request> project;
    private final Supplier<PortGraph> graph;
    private final Log log;

    /** {@code graph} is the project's, and is resolved only if one of its requests has a portfile. */
    public LintGoal(Lint lint, AuthorPorts ports, List<Request> project, Supplier<PortGraph> graph, Log log) {
        this.lint = lint;
        this.ports = ports;
        this.project = project;
        this.graph = graph;
        this.log = log;
    }

    /** Checks the ports named, or all of the author's, and the project's additions to their portfiles. It fails with every finding. */
    public void run(List<Request> requests) {
        List<Request> extended = project.stream()
                .filter(own -> !own.additions().portfiles().isEmpty())
                .filter(own -> requests.isEmpty()
                        || requests.stream().anyMatch(asked -> asked.name().equals(own.name())))
                .toList();
        List<Request> written = extended.isEmpty()
                ? ports.orAll(requests)
                : requests.isEmpty()
                        ? ports.all()
                        : requests.stream()
                                .filter(asked -> ports.has(asked.name())
                                        || extended.stream()
                                                .noneMatch(own -> own.name().equals(asked.name())))
                                .toList();
        List<Message> findings = new ArrayList<>();
        ports.folders(written).forEach(folder -> findings.addAll(lint.check(folder)));
        ports.folders(written)
                .forEach(folder -> lint.questions(folder).forEach(question -> log.warn(log.spell(question))));
        for (Request request : extended) {
            graph.get().ports().stream()
                    .filter(port ->
                            port.name().equals(request.name()) && port.port().hasPortfile())
                    .limit(1)
                    .forEach(port -> findings.addAll(
                            lint.check(port.port(), request.additions().portfiles())));
        }
        String checked = count(written.size() + extended.size(), "port");
        if (!findings.isEmpty()) {
            throw new PortException(ErrorKind.INVALID_MANIFEST, count(findings.size(), "finding") + " in " + checked)
                    .evidence(findings);
        }
        log.info("no findings in " + checked);
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
