package dev.nativeports.goal;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.lock.LockFile;
import dev.nativeports.lock.ProjectPorts;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortId;
import dev.nativeports.port.Request;
import dev.nativeports.port.manifest.TripletTraits;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.probe.Candidate;
import dev.nativeports.probe.Prober;
import dev.nativeports.probe.Survey;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.registry.Registries;
import dev.nativeports.registry.RegistryConfiguration;
import dev.nativeports.registry.TripletFiles;
import dev.nativeports.resolve.Resolver;
import dev.nativeports.resolve.TargetAndHost;
import dev.nativeports.select.Needs;
import dev.nativeports.select.Planner;
import dev.nativeports.select.Step;
import dev.nativeports.source.Installer;
import dev.nativeports.source.Offer;
import dev.nativeports.toolchain.Toolchain;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code doctor} goal: the tools on this machine, and every candidate of every port with its verdict. */
public final class DoctorGoal {
    private static final List<String> PACKAGE_CLIENTS = List.of("micromamba", "mamba", "conda", "apt-get");
    private static final List<String> BUILD_TOOLS = List.of("cmake", "make", "meson", "ninja", "git");
    private static final Duration LIMIT = Duration.ofSeconds(10);

    private final Context context;
    private final Prober prober;
    private final Map<PortId, ChosenLibrary> chosen = new HashMap<>();
    private final Set<PortId> examined = new HashSet<>();

    public DoctorGoal(Context context) {
        this.context = context;
        prober = new Prober(context.services(), context.settings().searchPaths());
    }

    /** Logs the findings. What is wrong with a tool or a port is one of them, and no failure of the goal. */
    public void run() {
        Settings settings = context.settings();
        say("Toolchain");
        row(
                "triplet",
                settings.triplet() + (settings.triplet().runsOn(Triplet.host()) ? "" : ", from " + Triplet.host()));
        row("java", Runtime.version() + " in " + System.getProperty("java.home"));
        compilers(settings.triplet());
        BUILD_TOOLS.forEach(this::tool);
        say("Package clients");
        PACKAGE_CLIENTS.forEach(this::tool);
        say("Settings");
        row("sources", settings.sources().stream().map(SourceKind::id).collect(Collectors.joining(", ")));
        row("cache", settings.cache().toString());
        say("Ports");
        boolean named = !settings.requests().isEmpty()
                || ProjectPorts.manifestFile(context).isPresent();
        if (named) {
            attempt("the project", this::projectPorts);
        } else {
            attempt("the registries", this::knownPorts);
        }
    }

    private void compilers(Triplet target) {
        try {
            Toolchain toolchain = context.services().toolchains().require(target, "compile bindings");
            row("C", identify(toolchain.cc()));
            row("C++", identify(toolchain.cxx()));
        } catch (PortException e) {
            row("C++", "not found: " + String.join("; ", e.evidenceLines()));
            e.hints().forEach(hint -> row("", "hint: " + hint));
        }
    }

    private void tool(String name) {
        row(
                name,
                context.machine()
                        .which(name)
                        .map(path -> identify(List.of(path.toString())))
                        .orElse("not on the PATH"));
    }

    private String identify(List<String> program) {
        Command command = Command.of(
                Stream.concat(program.stream(), Stream.of("--version")).toList());
        String answer;
        try {
            Commands.Result result = context.services().commands().run(command.within(LIMIT));
            String line = (result.out() + "\n" + result.err())
                    .strip()
                    .lines()
                    .findFirst()
                    .orElse("");
            answer = result.ok() ? line : ("--version exits with " + result.exitCode() + " " + line).strip();
        } catch (PortException e) {
            answer = e.what();
        }
        return String.join(" ", program) + ": " + answer;
    }

    private void projectPorts() {
        ProjectPorts project = new ProjectPorts(context, LockGoal.read(context).orElse(LockFile.EMPTY));
        examine(project.resolve(project.platform(), Resolver.Unsupported.MARK));
    }

    /** Each port is resolved alone, so that a broken one hides no other. */
    private void knownPorts() {
        Settings settings = context.settings();
        RegistryConfiguration configuration =
                RegistryConfiguration.of(settings, null, context.machine(), context.log());
        Registries registries = new Registries(
                configuration,
                Map.of(),
                ProjectPorts.mirror(context),
                settings,
                context.services(),
                context.transport());
        Function<Triplet, TripletTraits> meaning = triplet ->
                TripletFiles.platform(triplet, configuration.overlayTriplets(), context.machine(), context.log());
        TargetAndHost platforms = new TargetAndHost(
                meaning.apply(settings.triplet()), meaning.apply(settings.hostTriplet()), context.log());
        for (String name : new TreeSet<>(registries.names())) {
            attempt(
                    name,
                    () -> examine(new Resolver(registries, platforms, Resolver.Unsupported.MARK)
                            .resolve(List.of(Request.of(name)))));
        }
    }

    private void examine(PortGraph graph) {
        for (Port port : graph.ports()) {
            if (examined.add(port.id())) {
                attempt(port.name(), () -> examine(port));
            }
        }
    }

    private void examine(Port port) {
        String title = port.triplet().equals(context.settings().triplet())
                ? port.name()
                : port.id().toString();
        if (port.unsupported() != null) {
            say("  " + title + ": unsupported: " + port.unsupported());
            return;
        }
        LibraryNeed need = Needs.of(port, context);
        Map<String, ChosenLibrary> dependencies = new HashMap<>();
        port.dependencies()
                .forEach(id ->
                        dependencies.put(id.name(), chosen.getOrDefault(id, new ChosenLibrary(id.name(), null, null))));
        Survey survey = prober.surveyAll(need, dependencies);
        say("  " + title + (need.minimum() == null ? "" : ">=" + need.minimum()) + ", "
                + survey.linkage().id());
        survey.variables().stream().filter(variable -> variable.contains("=")).forEach(set -> detail("variable", set));
        if (survey.candidates().isEmpty()) {
            detail(
                    "none",
                    need.sources().contains(SourceKind.SYSTEM)
                            ? "not found in " + survey.places().size() + " places (-X lists them)"
                            : "the system source is not allowed");
        }
        context.log().debug("places tried for " + port.name() + ": " + survey.places());
        survey.candidates().forEach(candidate -> verdict(port, candidate));
        survey.hints().forEach(hint -> detail("hint", hint));
        if (survey.explicit() == null) {
            fallbacks(need, survey, dependencies);
        } else if (!chosen.containsKey(port.id())) {
            detail("error", survey.explicit() + " fixes the location, so a build stops here");
        }
    }

    private void verdict(Port port, Candidate candidate) {
        String place = candidate.path() + " (" + candidate.via() + "): ";
        Library library = candidate.usable().orElse(null);
        if (library == null) {
            detail("rejected", place + candidate.rejection());
            return;
        }
        StringBuilder text =
                new StringBuilder(place + "version " + Objects.requireNonNullElse(library.version(), "unknown"));
        library.facts()
                .forEach((name, value) ->
                        text.append(", ").append(name).append(' ').append(value));
        // The first usable copy is the one that the ports depending on it are held to.
        boolean first =
                chosen.putIfAbsent(port.id(), new ChosenLibrary(port.name(), library.version(), library)) == null;
        detail(first ? "preferred" : "usable", text.toString());
    }

    private void fallbacks(LibraryNeed need, Survey survey, Map<String, ChosenLibrary> dependencies) {
        Installer installer = new Installer(context.services(), context.transport(), context.settings());
        Set<String> hints = new LinkedHashSet<>();
        for (SourceKind source : need.sources()) {
            if (source == SourceKind.SYSTEM) {
                continue;
            }
            for (Offer offer : installer.offers(need, source, survey.linkage(), dependencies)) {
                if (offer.index() < 0) {
                    continue;
                }
                Step step = Planner.fallback(
                        need, survey, offer, prober.disagreement(need, installer.facts(need, offer), dependencies));
                if (step instanceof Step.Reject reject) {
                    detail("rejected", offer.label() + ": " + reject.rejection().reason());
                    Optional.ofNullable(reject.hint()).ifPresent(hints::add);
                } else {
                    chosen.putIfAbsent(need.port().id(), new ChosenLibrary(need.name(), offer.version(), null));
                    detail("fallback", offer.label());
                }
            }
        }
        hints.forEach(hint -> detail("hint", hint));
    }

    private void attempt(String subject, Runnable look) {
        try {
            look.run();
        } catch (PortException e) {
            say("  " + subject + ": " + e.getMessage().replace("\n", "\n  "));
        }
    }

    private void row(String name, String value) {
        say(String.format(Locale.ROOT, "  %-11s %s", name, value));
    }

    private void detail(String verdict, String text) {
        say(String.format(Locale.ROOT, "    %-9s %s", verdict, text));
    }

    private void say(String line) {
        context.log().info(line);
    }
}
