package dev.nativeports.goal;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.author.AuthorPorts;
import dev.nativeports.author.ExampleRunner;
import dev.nativeports.author.IneffectiveFeatures;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.template.Template;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortId;
import dev.nativeports.port.Request;
import dev.nativeports.port.UsageExample;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.ProjectBuild;
import dev.nativeports.project.ProjectLibraries;
import dev.nativeports.report.Report;
import dev.nativeports.select.CopyLocation;
import dev.nativeports.select.Decision;
import dev.nativeports.select.LibraryCopy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The {@code test-port} goal: tries ports from each source in turn.
 */
public final class TestPortGoal {
    private static final Set<ErrorKind> ABSENCES =
            Set.of(ErrorKind.NOT_FOUND, ErrorKind.UNSUPPORTED, ErrorKind.LICENSE_NOT_ACCEPTED, ErrorKind.OFFLINE);

    private final AuthorPorts ports;
    private final List<SourceKind> sources;
    private final List<SourceKind> allowed;
    private final BiFunction<Request, BuildFolder, TrialBuild> builds;
    private final ExampleRunner examples;
    private final Triplet target;
    private final BuildFolder folder;
    private final Log log;

    /**
     * @param allowed those of the sources that the user's settings allow
     */
    public TestPortGoal(
            AuthorPorts ports,
            List<SourceKind> sources,
            List<SourceKind> allowed,
            BiFunction<Request, BuildFolder, TrialBuild> builds,
            ExampleRunner examples,
            Triplet target,
            BuildFolder folder,
            Log log) {
        this.ports = ports;
        this.sources = sources;
        this.allowed = allowed;
        this.builds = builds;
        this.examples = examples;
        this.target = target;
        this.folder = folder;
        this.log = log;
    }

    /** A build of one request in a folder of its own. */
    public record TrialBuild(ProjectLibraries libraries, ProjectBuild build) {}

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

    /** Tries the ports named, or all of the author's. It fails if a trial does, or if a port had none. */
    public void run(List<Request> requests) {
        if (!target.runsOn(Triplet.host())) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "examples for " + target + " cannot run on this machine")
                    .hint("run test-port on a machine of that platform");
        }
        List<Trial> all = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (Request request : ports.orAll(requests)) {
            List<Trial> own = sources.stream()
                    .map(source -> allowed.contains(source)
                            ? trial(request, source)
                            : new Trial(
                                    request.name(),
                                    source,
                                    Verdict.NOT_RUN,
                                    log.spell(Hint.parameter("sources"), " leaves it out")))
                    .toList();
            all.addAll(own);
            own.stream()
                    .filter(trial -> trial.verdict() == Verdict.FAILED)
                    .forEach(trial -> problems.add(trial.toString()));
            if (own.stream().allMatch(trial -> trial.verdict() == Verdict.NOT_RUN)) {
                problems.add(request.name() + " was not tested, because none of its sources could be run here");
            }
            problems.addAll(idleFeatures(request, own));
        }
        all.forEach(trial -> log.info(trial.toString().lines().findFirst().orElse("")));
        if (!problems.isEmpty()) {
            throw new PortException(ErrorKind.TOOL_FAILED, "test-port failed").evidence(problems);
        }
    }

    /** A feature that changes nothing is a problem if it was asked for, and otherwise a warning. */
    private List<String> idleFeatures(Request request, List<Trial> trials) {
        List<SourceKind> working = trials.stream()
                .filter(trial -> trial.verdict() == Verdict.PASSED)
                .map(Trial::source)
                .toList();
        if (working.isEmpty()) {
            return List.of();
        }
        BuildFolder work = new BuildFolder(folder.path()
                .resolve("nativeports-test")
                .resolve(request.name())
                .resolve("features"));
        Function<Request, InstalledPort> installer =
                one -> builds.apply(one, work).libraries().install().ports().stream()
                        .filter(port -> port.name().equals(one.name()))
                        .findFirst()
                        .orElseThrow();
        InstalledPort tried = installer.apply(request.onlyFrom(working.get(0)));
        List<String> problems = new ArrayList<>();
        for (String feature : ManifestReader.portIn(tried.need().port().folder().path())
                .features()
                .keySet()) {
            if (!feature.equals(Manifest.CORE)
                    && !tried.need().port().about().unsupportedFeatures().containsKey(feature)) {
                String subject = request.name() + "[" + feature + "]";
                Consumer<String> report = request.features().contains(feature) ? problems::add : log::warn;
                try {
                    new IneffectiveFeatures(installer)
                            .idleness(request, feature, tried, working)
                            .ifPresent(why -> report.accept(subject + " changes nothing: " + why));
                } catch (PortException e) {
                    log.warn(log.spell("could not compare " + subject + " with the port without it: ", e.summary()));
                }
            }
        }
        return problems;
    }

    /** Installs the port from one source, binds it and runs its example. */
    private Trial trial(Request request, SourceKind source) {
        String name = request.name();
        Request only = request.onlyFrom(source);
        Path work = folder.path().resolve("nativeports-test").resolve(name).resolve(source.id());
        TrialBuild trial = builds.apply(only, new BuildFolder(work));
        Decision planned;
        try {
            planned = trial.libraries().plan().of(new PortId(name, target));
        } catch (PortException e) {
            if (!ABSENCES.contains(e.kind())) {
                throw e;
            }
            Optional<Decision> stuck = trial.libraries().latest().failed();
            return new Trial(
                    name,
                    source,
                    Verdict.NOT_RUN,
                    stuck.isPresent() ? absence(stuck.get(), name) : log.spell(e.summary()));
        }
        try {
            return new Trial(name, source, Verdict.PASSED, exercise(trial, planned));
        } catch (PortException e) {
            return new Trial(name, source, Verdict.FAILED, log.spell(e.message()));
        }
    }

    private String exercise(TrialBuild trial, Decision planned) {
        trial.libraries().install();
        Decision decision = trial.libraries().latest().of(planned.port().id());
        // A build would go on to the next entry, which must not hide that this one is broken.
        decision.passedOver().stream()
                .filter(LibraryCopy.Rejected::tried)
                .findFirst()
                .ifPresent(broken -> {
                    throw new PortException(ErrorKind.TOOL_FAILED, broken.text());
                });
        InstalledPort port = decision.installed().orElseThrow();
        BuildFolder work = trial.build().folder();
        Path classes = work.path().resolve("classes");
        trial.build().bind(classes);
        warnOfUnusedRules(port, work);
        Path page = work.output().resolve("usage/" + port.name() + ".md");
        UsageExample example = UsageExample.first(
                        Template.read(page.toString(), page).text(),
                        port.need().portfile().bindings() != null)
                .orElseThrow(() -> new PortException(ErrorKind.INTERNAL, page + " has no example"));
        examples.run(example, port, classes, work.path().resolve("example"))
                .lines()
                .limit(20)
                .forEach(line -> log.info("  " + line));
        return decision.version().orElse("version unknown") + ", "
                + planned.place().orElseThrow().label();
    }

    /** A build skips these in silence, since another version of the library may have them. An author may have misspelt one. */
    private void warnOfUnusedRules(InstalledPort port, BuildFolder work) {
        Set<String> named = Stream.ofNullable(port.need().portfile().bindings())
                .flatMap(spec -> spec.destructors().keySet().stream())
                .map(Bindings.Skipped::destructorOf)
                .collect(Collectors.toSet());
        Json.read(work.output().resolve(Report.FILE_NAME), Report.class).ports().stream()
                .filter(entry -> entry.name().equals(port.name()))
                .flatMap(entry -> Stream.ofNullable(entry.bindings()))
                .flatMap(bound -> bound.skipped().stream())
                .filter(skipped ->
                        named.contains(skipped.name()) || skipped.ruleEntry().isPresent())
                .forEach(skipped ->
                        log.warn(port.name() + (skipped.ruleEntry().isPresent() ? " has no use for " : " gets no ")
                                + skipped.name() + ": " + skipped.reason()));
    }

    private static String absence(Decision stuck, String name) {
        String reasons = stuck.passedOver().stream()
                .map(copy -> copy.place() instanceof CopyLocation.WholeSource
                        ? copy.reason().firstLine()
                        : copy.firstLine())
                .collect(Collectors.joining("; "));
        String needed = stuck.port().name();
        return (needed.equals(name) ? "" : "it needs " + needed + ": ")
                + (reasons.isEmpty() ? "it is not on this machine" : reasons);
    }
}
