package dev.nativeports.goal;

import dev.nativeports.author.AuthorPorts;
import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.goal.PortTrials.Trial;
import dev.nativeports.goal.PortTrials.Verdict;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Request;
import dev.nativeports.port.portfile.SourceKind;
import java.util.ArrayList;
import java.util.List;

/** The {@code test-port} goal: tries ports from each source in turn. */
public final class TestPortGoal {
    private final PortTrials trials;
    private final AuthorPorts ports;
    private final List<SourceKind> sources;
    private final List<SourceKind> allowed;
    private final Log log;

    TestPortGoal(PortTrials trials, AuthorPorts ports, List<SourceKind> sources, List<SourceKind> allowed, Log log) {
        this.trials = trials;
        this.ports = ports;
        this.sources = sources;
        this.allowed = allowed;
        this.log = log;
    }

    /** Tries the ports named, or all of the author's. It fails if a trial does, or if a port had none. */
    public void run(List<Request> requests) {
        if (!trials.target().runsOn(Triplet.host())) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            "examples for " + trials.target() + " cannot run on this machine")
                    .hint("run test-port on a machine of that platform");
        }
        List<Trial> all = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (Request request : ports.orAll(requests)) {
            List<Trial> own = sources.stream()
                    .map(source -> allowed.contains(source)
                            ? trials.run(request, source)
                            : new Trial(request.name(), source, Verdict.NOT_RUN, "nativeports.sources leaves it out"))
                    .toList();
            all.addAll(own);
            own.stream()
                    .filter(trial -> trial.verdict() == Verdict.FAILED)
                    .forEach(trial -> problems.add(trial.toString()));
            if (own.stream().allMatch(trial -> trial.verdict() == Verdict.NOT_RUN)) {
                problems.add(request.name() + " was not tested, because none of its sources could be run here");
            }
        }
        all.forEach(trial -> log.info(trial.toString().lines().findFirst().orElse("")));
        if (!problems.isEmpty()) {
            throw new PortException(ErrorKind.TOOL_FAILED, "test-port failed").evidence(problems);
        }
    }
}
