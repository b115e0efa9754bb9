package dev.nativeports.goal;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.compile.CppTools;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.lock.LockFile;
import dev.nativeports.lock.ProjectPorts;
import dev.nativeports.lock.ProjectReader;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortId;
import dev.nativeports.port.Request;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.probe.Candidate;
import dev.nativeports.probe.ProbeResult;
import dev.nativeports.resolve.Resolver;
import dev.nativeports.select.CopyLocation;
import dev.nativeports.select.Decision;
import dev.nativeports.select.DisabledReason;
import dev.nativeports.select.LibraryCopy;
import dev.nativeports.select.Selector;
import dev.nativeports.select.Shortlist;
import dev.nativeports.select.TargetGraph;
import dev.nativeports.source.ClientSurvey;
import dev.nativeports.toolchain.ToolVersions;
import dev.nativeports.toolchain.Toolchain;
import dev.nativeports.toolchain.Toolchains;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The {@code doctor} goal: the tools on this machine, and every copy of every port's library with its verdict. */
public final class DoctorGoal {
    private final ToolVersions tools;
    private final Map<SourceKind, ClientSurvey> clients;
    private final Toolchains toolchains;
    private final CppTools cpp;
    private final TargetResolution targets;
    private final List<SourceKind> sources;
    private final Path cache;
    private final Log log;

    DoctorGoal(
            ToolVersions tools,
            Map<SourceKind, ClientSurvey> clients,
            Toolchains toolchains,
            CppTools cpp,
            TargetResolution targets,
            List<SourceKind> sources,
            Path cache,
            Log log) {
        this.tools = tools;
        this.clients = clients;
        this.toolchains = toolchains;
        this.cpp = cpp;
        this.targets = targets;
        this.sources = sources;
        this.cache = cache;
        this.log = log;
    }

    /** Logs the findings. What is wrong with a tool or a port is one of them, and no failure of the goal. */
    public void run() {
        Triplet host = toolchains.host();
        TargetResolution.OnTarget first = targets.targets().get(0);
        log.info("Toolchain");
        for (TargetResolution.OnTarget each : targets.targets()) {
            Triplet target = each.triplet();
            row("triplet", target + (target.runsOn(host) ? "" : ", from " + host));
            if (target.equals(first.triplet())) {
                row("java", tools.java());
            }
            compilers(target);
        }
        ToolVersions.BUILD_TOOLS.forEach(this::tool);
        log.info("Package clients");
        clients.forEach(this::clients);
        log.info("Settings");
        row("sources", SourceKind.join(sources));
        row("cache", cache.toString());
        if (first.reader().namesPorts()) {
            for (TargetResolution.Resolved each : targets.resolve(DoctorGoal::projectPorts)) {
                portsHeading(each.target());
                attempt("the project", () -> show(each.graph().get(), new HashSet<>()));
            }
        } else {
            for (TargetResolution.OnTarget each : targets.targets()) {
                portsHeading(each);
                attempt("the registries", () -> knownPorts(each));
            }
        }
    }

    private void portsHeading(TargetResolution.OnTarget target) {
        log.info(
                targets.targets().size() == 1
                        ? "Ports"
                        : "Ports for " + Target.of(target.triplet()).id());
    }

    /** It fetches nothing, so zig is named and not run. */
    private void compilers(Triplet target) {

        Optional<PortException> absence = toolchains.absence(target, "compile bindings");
        if (absence.isPresent()) {
            row("C++", log.spell("not found: ", Message.join("; ", absence.get().details())));
            absence.get().hints().forEach(hint -> row("", log.spell("hint: ", hint)));
            return;
        }
        Toolchain toolchain = toolchains.find(target).orElseThrow();
        row("C", toolchain.isZig() ? toolchain.identity() : tools.identify(toolchain.cc()));
        row("C++", toolchain.isZig() ? toolchain.identity() : tools.identify(toolchain.cxx()));
    }

    /** It too is named and not run. */
    private void libclang() {
        Optional<PortException> absence = cpp.absence();
        detail(
                "C++",
                absence.map(why -> log.spell(why.what() + ": ", Message.join("; ", why.details())))
                        .orElseGet(() -> "its headers are read by " + cpp.identity()));
        absence.ifPresent(why -> why.hints().forEach(hint -> detail("", log.spell("hint: ", hint))));
    }

    private void tool(String name) {
        row(name, tools.identify(name).orElse("not on the PATH"));
    }

    private void clients(SourceKind source, ClientSurvey survey) {
        for (ClientSurvey.Client client : survey.clients()) {
            Path program = client.program();
            row(client.name(), program == null ? "not found" : tools.identify(List.of(program.toString())));
        }
        if (survey.verdict() != null) {
            row("for " + source.id(), log.spell(survey.verdict()));
        }
        survey.hints().forEach(hint -> row("", log.spell("hint: ", hint)));
    }

    private static PortGraph projectPorts(ProjectReader project) {
        LockFile lock = project.lockFile().orElse(LockFile.EMPTY);
        return lock.pin(
                project.ports(lock).resolve(project.spec().platform(), Resolver.WhenUnsupported.MARK),
                project.spec().locked());
    }

    /** Each port is resolved alone, so that a broken one hides no other. */
    private void knownPorts(TargetResolution.OnTarget target) {
        ProjectReader project = target.reader();
        ProjectPorts catalog = project.catalog();
        Resolver resolver = catalog.resolver(project.spec().platform(), Resolver.WhenUnsupported.MARK);
        Set<PortId> shown = new HashSet<>();
        for (String name : new TreeSet<>(catalog.registries().names())) {
            attempt(
                    name,
                    () -> show(
                            new TargetGraph(
                                    target.triplet(), resolver.resolve(List.of(Request.of(name))), target.selector()),
                            shown));
        }
    }

    private void show(TargetGraph target, Set<PortId> shown) {
        for (Decision decision : target.select(Selector.Reach.EVERY_COPY).decisions()) {
            ResolvedPort port = decision.port();
            if (!shown.add(port.id())) {
                continue;
            }
            String title = port.id().triplet().equals(target.triplet())
                    ? port.name()
                    : port.id().toString();
            if (port.unsupported() != null) {
                log.info("  " + title + ": unsupported: " + port.unsupported().text());
            } else if (port.origin().underived() != null) {
                problem(title, port.origin().underived());
            } else if (decision.shortlist() != null) {
                Library chosen =
                        decision.installed().map(InstalledPort::library).orElse(null);
                show(title, decision.shortlist(), chosen);
                if (decision.shortlist().need().bindsCpp()) {
                    libclang();
                }
                if (port.origin().provisional()) {
                    detail(
                            "note",
                            log.spell(
                                    port.origin() + " is not installed yet, so its headers and libraries are unknown; ",
                                    Hint.goal("install"),
                                    " finds them"));
                }
                // Where no copy will do, the lines above have said so.
                decision.disabled()
                        .filter(why -> !(why instanceof DisabledReason.NoCopy))
                        .ifPresent(why -> detail(port.optional() ? "disabled" : "blocked", why.headline()));
            } else {
                decision.failure().ifPresent(failure -> problem(port.name(), failure));
            }
        }
    }

    private void show(String title, Shortlist shortlist, @Nullable Library chosen) {
        LibraryNeed need = shortlist.need();
        ProbeResult survey = shortlist.survey();
        log.info("  " + title + need.range() + ", " + survey.linkage().id());
        survey.variables().stream()
                .filter(variable -> variable.value() != null)
                .forEach(set -> detail("variable", set.toString()));
        if (survey.candidates().isEmpty()) {
            detail(
                    "none",
                    need.sources().contains(SourceKind.SYSTEM)
                            ? log.spell(
                                    "not found in " + survey.places().size() + " places (",
                                    Hint.Term.DEBUG_SWITCH,
                                    " lists them)")
                            : "the system source is not allowed");
        }
        log.debug("places tried for " + need.name() + ": " + survey.places());

        survey.candidates().forEach(candidate -> candidate(candidate, chosen));
        survey.hints().forEach(hint -> detail("hint", hint));
        fallbacks(shortlist.copies());
        if (shortlist.isExplicit() && shortlist.best().isEmpty()) {
            detail("error", survey.explicit() + " fixes the location, so a build stops here");
        }
    }

    private void candidate(Candidate candidate, @Nullable Library chosen) {
        String place = candidate.path() + " (" + candidate.via() + "): ";
        if (candidate.rejection() != null) {
            detail("rejected", place + candidate.rejection().text());
            return;
        }
        Library library = candidate.usable().orElseThrow();
        List<String> facts =
                new ArrayList<>(List.of("version " + Objects.requireNonNullElse(library.version(), "unknown")));
        library.facts().forEach((name, value) -> facts.add(name + " " + value));
        detail(library.equals(chosen) ? "preferred" : "usable", place + String.join(", ", facts));
    }

    private void fallbacks(List<LibraryCopy> copies) {
        Set<Message> hints = new LinkedHashSet<>();
        for (LibraryCopy copy : copies) {
            if (copy instanceof LibraryCopy.Installable fallback) {
                detail("fallback", fallback.offer().label());
            } else if (copy instanceof LibraryCopy.Rejected rejected
                    && rejected.place() instanceof CopyLocation.Fallback) {
                detail("rejected", rejected.text());
                hints.addAll(rejected.reason().hints());
            }
        }
        hints.forEach(hint -> detail("hint", log.spell(hint)));
    }

    private void attempt(String subject, Runnable look) {
        try {
            look.run();
        } catch (PortException e) {
            problem(subject, e);
        }
    }

    private void problem(String subject, PortException failure) {
        log.info(log.spell("  " + subject + ": ", failure.message().indented()));
    }

    private void row(String name, String value) {
        log.info(String.format(Locale.ROOT, "  %-11s %s", name, value));
    }

    private void detail(String verdict, String text) {
        log.info(String.format(Locale.ROOT, "    %-9s %s", verdict, text));
    }
}
