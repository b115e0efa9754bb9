package dev.nativeports.goal;

import dev.nativeports.author.UsageExample;
import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.template.Template;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortId;
import dev.nativeports.port.Request;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.project.ProjectBuild;
import dev.nativeports.select.Outcome;
import dev.nativeports.select.Pipeline;
import dev.nativeports.select.Rejection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code test-port} goal: from each source in turn, install a port, bind it and run its example. */
public final class TestPortGoal {
    private static final Set<ErrorKind> ABSENCES =
            Set.of(ErrorKind.NOT_FOUND, ErrorKind.UNSUPPORTED, ErrorKind.LICENSE_NOT_ACCEPTED, ErrorKind.OFFLINE);

    private final Context context;
    private final AuthorPorts workbench;

    private enum Verdict {
        PASSED("passed"),
        NOT_RUN("not run"),
        FAILED("FAILED");

        private final String words;

        Verdict(String words) {
            this.words = words;
        }
    }

    private record Trial(String port, SourceKind source, Verdict verdict, String detail) {
        @Override
        public String toString() {
            return port + " from " + source.id() + ": " + verdict.words + ": " + detail;
        }
    }

    public TestPortGoal(Context context) {
        this.context = context;
        workbench = new AuthorPorts(context);
    }

    /** Tries the ports named, or all of the author's. It fails if a trial does, or if a port had none. */
    public void run(List<Request> requests) {
        Triplet triplet = context.settings().triplet();
        if (!triplet.runsOn(context.services().toolchains().host())) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST, "examples for " + triplet + " cannot run on this machine")
                    .hint("run test-port on a machine of that platform");
        }
        List<Trial> all = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (Request request : workbench.orAll(requests)) {
            List<Trial> trials = Stream.of(SourceKind.values())
                    .map(source -> trial(request, source))
                    .toList();
            all.addAll(trials);
            trials.stream()
                    .filter(trial -> trial.verdict() == Verdict.FAILED)
                    .forEach(trial -> problems.add(trial.toString()));
            if (trials.stream().allMatch(trial -> trial.verdict() == Verdict.NOT_RUN)) {
                problems.add(request.name() + " was not tested, because none of its sources could be run here");
            }
        }
        all.forEach(
                trial -> context.log().info(trial.toString().lines().findFirst().orElse("")));
        if (!problems.isEmpty()) {
            throw new PortException(ErrorKind.TOOL_FAILED, "test-port failed").evidence(problems);
        }
    }

    private Trial trial(Request request, SourceKind source) {
        String name = request.name();
        if (!context.settings().sources().contains(source)) {
            return new Trial(name, source, Verdict.NOT_RUN, "nativeports.sources leaves it out");
        }
        Path folder = context.settings()
                .buildDir()
                .resolve("nativeports-test")
                .resolve(name)
                .resolve(source.id());
        Context build = workbench.with(
                List.of(new Request(
                        name, request.features(), request.minimum(), false, List.of(source), request.linkage(), null)),
                folder);
        Pipeline pipeline = new Pipeline(build);
        Outcome planned;
        try {
            planned = own(pipeline.plan(), name);
        } catch (PortException e) {
            if (!ABSENCES.contains(e.kind())) {
                throw e;
            }
            return new Trial(name, source, Verdict.NOT_RUN, absence(pipeline, name, e));
        }
        try {
            return new Trial(name, source, Verdict.PASSED, exercise(build, pipeline, planned));
        } catch (PortException e) {
            return new Trial(name, source, Verdict.FAILED, e.getMessage());
        }
    }

    private String exercise(Context build, Pipeline pipeline, Outcome planned) {
        String name = planned.port().name();
        pipeline.install();
        Outcome outcome = own(pipeline.outcomes(), name);
        // A build would go on to the next entry, which must not hide that this one is broken.
        for (Rejection rejection : outcome.rejected()) {
            if (!planned.rejected().contains(rejection) && rejection.path().equals(planned.place())) {
                throw new PortException(ErrorKind.TOOL_FAILED, rejection.path() + ": " + rejection.reason());
            }
        }
        InstalledPort port = Objects.requireNonNull(outcome.installed());
        boolean java = port.need().portfile().bindings() != null;
        Path folder = build.settings().buildDir();
        Path classes = folder.resolve("classes");
        new ProjectBuild(build).bind(classes);
        Path page = build.settings().outputDir().resolve("usage/" + name + ".md");
        UsageExample.first(Template.read(page.toString(), page).text(), java)
                .orElseThrow(() -> new PortException(ErrorKind.INTERNAL, page + " has no example"))
                .run(build.services(), port, classes, folder.resolve("example"))
                .lines()
                .limit(20)
                .forEach(line -> context.log().info("  " + line));
        return Objects.requireNonNullElse(outcome.version(), "version unknown") + ", " + planned.place();
    }

    private Outcome own(List<Outcome> outcomes, String name) {
        PortId id = new PortId(name, context.settings().triplet());
        return outcomes.stream()
                .filter(outcome -> outcome.port().id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    private static String absence(Pipeline pipeline, String name, PortException failure) {
        Optional<Outcome> stuck = pipeline.outcomes().stream()
                .filter(outcome -> outcome.origin() == null)
                .findFirst();
        if (stuck.isEmpty()) {
            return failure.what();
        }
        String reasons = stuck.get().rejected().stream()
                .map(rejection -> (rejection.path().matches("[a-z]+") ? "" : rejection.path() + ": ")
                        + rejection.reason().lines().findFirst().orElse(""))
                .collect(Collectors.joining("; "));
        String needed = stuck.get().port().name();
        return (needed.equals(name) ? "" : "it needs " + needed + ": ")
                + (reasons.isEmpty() ? "it is not on this machine" : reasons);
    }
}
