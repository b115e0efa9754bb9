package dev.nativeports.derive.start;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.KnownPort;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.scan.Include;
import dev.nativeports.format.scan.SystemHeaders;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.lock.OnDemandPorts.OtherPorts;
import dev.nativeports.platform.Triplet;
import dev.nativeports.platform.UserPaths;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.Request;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.ProbeSpec;
import dev.nativeports.process.Machine;
import dev.nativeports.select.Decision;
import dev.nativeports.select.Plan;
import dev.nativeports.select.PlanRunner;
import dev.nativeports.select.Selector;
import dev.nativeports.source.build.BuildFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds and installs the ports that a source folder depends on. They are those that its request or manifest names, and
 * any of the project's ports whose headers it includes or whose compiler it needs.
 */
public final class FolderDependencies {

    private final Path baseDir;
    private final Function<Path, List<Path>> files;
    private final Supplier<List<KnownPort>> knownPorts;
    private final Supplier<PlanRunner> runner;
    private final Machine machine;

    /**
     * @param files the source files of a folder
     */
    public FolderDependencies(
            Path baseDir,
            Function<Path, List<Path>> files,
            Supplier<List<KnownPort>> knownPorts,
            Supplier<PlanRunner> runner,
            Machine machine) {
        this.baseDir = baseDir;
        this.files = files;
        this.knownPorts = knownPorts;
        this.runner = runner;
        this.machine = machine;
    }

    /**
     * The ports that a folder uses.
     *
     * @param graph theirs and the project's other ports
     */
    private record Uses(List<Request> requests, PortGraph graph) {}

    public DerivationInput addTo(DerivationInput input, Request request, OtherPorts others) {
        return uses(request, others)
                .map(uses -> {
                    Plan plan = runner.get().run(uses.graph(), progress -> {});
                    plan.failed().flatMap(Decision::failure).ifPresent(failure -> {
                        throw failure;
                    });
                    return with(
                            input,
                            uses.requests(),
                            plan.installed(input.triplet()).ports());
                })
                .orElse(input);
    }

    /** The manifest's {@code dependencies} that {@link #addTo} would give. It installs nothing. */
    public List<Dependency> planned(Request request, OtherPorts others, Triplet target) {
        return uses(request, others)
                .map(uses -> edges(
                        uses.requests(),
                        runner.get().plan(uses.graph(), Selector.Reach.EVERY_PORT).decisions().stream()
                                .filter(decision -> decision.disabled().isEmpty()
                                        && decision.port().id().triplet().equals(target))
                                .map(decision -> decision.port().name())
                                .toList()))
                .orElse(List.of());
    }

    private Optional<Uses> uses(Request request, OtherPorts others) {
        List<Path> code = files.apply(folder(request));
        Set<String> included = foreignHeaders(code);
        List<Request> used = new ArrayList<>(request.dependencies());
        used.addAll(inManifest(folder(request), others.known()));
        others.requests().stream()
                .filter(other ->
                        other.isFolder() && included.stream().anyMatch(name -> has(files.apply(folder(other)), name)))
                .forEach(used::add);

        // The project's other ports take part in the choice, so that it is the one that the whole build will make.
        List<Request> beside = new ArrayList<>(others.requests().stream()
                .filter(other -> !other.isFolder() && resolvesFirst(other, others))
                .toList());
        beside.addAll(used);
        List<ResolvedPort> candidates =
                beside.isEmpty() ? List.of() : others.resolver().apply(beside).ports();
        for (ResolvedPort port : candidates) {
            if (port.unsupported() == null && port.port().hasPortfile()) {
                Portfile portfile = Json.read(port.port().portfile(), Portfile.class);
                Optional<List<String>> compiling = compilerFeatures(portfile.probe(), code);
                if (compiling.isPresent() || portfile.headers().anyMatch(header -> isAmong(header, included))) {
                    used.add(Request.of(port.name())
                            .having(compiling.orElse(List.of()))
                            .asOptional());
                }
            }
        }
        requireCompilers(code, used);
        beside.addAll(used);
        return used.isEmpty()
                ? Optional.empty()
                : Optional.of(new Uses(used, others.resolver().apply(beside)));
    }

    /** One that depends on the folder does not. Any other fault is for the whole build to report, as that port's. */
    private static boolean resolvesFirst(Request request, OtherPorts others) {
        try {
            return !others.resolver().apply(List.of(request)).ports().isEmpty();
        } catch (PortException e) {
            return false;
        }
    }

    /** An optional port that is not to be had is no dependency, and the code must do without it. */
    private static List<Dependency> edges(List<Request> used, List<String> available) {
        Map<String, Set<String>> features = new TreeMap<>();
        used.forEach(one ->
                features.computeIfAbsent(one.name(), name -> new TreeSet<>()).addAll(one.features()));
        List<Dependency> edges = new ArrayList<>();
        for (String name : available) {
            Set<String> wanted = features.get(name);
            if (wanted != null) {
                edges.add(Dependency.on(name, List.copyOf(wanted)));
            }
        }
        return edges;
    }

    private static DerivationInput with(DerivationInput input, List<Request> used, List<InstalledPort> installed) {
        Map<String, InstalledPort> all = new LinkedHashMap<>();
        for (InstalledPort port : installed) {
            if (used.stream().anyMatch(one -> one.name().equals(port.name()))) {
                port.allDependencies().forEach(below -> all.put(below.name(), below));
                all.put(port.name(), port);
            }
        }
        return new DerivationInput(
                input.name(),
                input.triplet(),
                input.explicit(),
                input.origin(),
                null,
                edges(used, installed.stream().map(InstalledPort::name).toList()),
                List.copyOf(all.values()));
    }

    /** A library's own manifest may name ports that only vcpkg has. */
    private List<Request> inManifest(Path folder, Set<String> known) {
        Path file = folder.resolve(Manifest.FILE_NAME);
        return Stream.of(file)
                .filter(machine::isFile)
                .flatMap(found -> Stream.ofNullable(
                        ManifestReader.project(Json.tree(found)).features().get(Manifest.CORE)))
                .flatMap(core -> core.dependencies().stream())
                .filter(dependency -> !dependency.host() && known.contains(dependency.name()))
                .map(dependency -> Request.of(dependency.name())
                        .having(dependency.featureNames())
                        .asOptional())
                .toList();
    }

    private Set<String> foreignHeaders(List<Path> code) {
        return code.stream()
                .filter(file -> file.toString().matches(".*[.](c|cc|cpp|cxx|cu|cuh|h|hh|hpp|hxx|inc|inl)"))
                .flatMap(file -> Include.in(machine.text(file)))
                .map(Include::name)
                .distinct()
                // A name such as vector is of the C++ library.
                .filter(name -> !SystemHeaders.includes(name) && !name.matches("[a-z_]+") && !has(code, name))
                .collect(Collectors.toSet());
    }

    private static boolean has(List<Path> files, String header) {
        String ending = "/" + header.replaceFirst("^([.]+/)+", "");
        return files.stream()
                .anyMatch(file -> file.toString().replace('\\', '/').endsWith(ending));
    }

    /** A header stands for its siblings too: those in its folder, and those whose names begin with the same word. */
    private static boolean isAmong(String header, Set<String> included) {
        return !SystemHeaders.includes(header)
                && included.stream().anyMatch(name -> family(name).equals(family(header)));
    }

    private static String family(String header) {
        return header.replaceFirst("[/_.-].*", "");
    }

    /** If the port has a compiler for some of the code: the features that bring it. */
    private static Optional<List<String>> compilerFeatures(ProbeSpec probe, List<Path> code) {
        List<String> tools = probe.tools().keySet().stream()
                .filter(name -> Stream.ofNullable(
                                Objects.requireNonNull(probe.tools().get(name)).compiler())
                        .anyMatch(compiler -> code.stream().map(Path::toString).anyMatch(compiler::takes)))
                .toList();
        return Optional.of(tools.stream()
                        .flatMap(tool -> probe.featureWith(tool).stream())
                        .toList())
                .filter(features -> !tools.isEmpty());
    }

    /** With no build file to say otherwise, every source file is meant, and leaving one out would lose its functions. */
    private void requireCompilers(List<Path> code, List<Request> used) {
        if (code.stream().allMatch(file -> file.toString().matches(".*[.](c|cc|cpp|cxx|h|hh|hpp|hxx|md|txt)"))
                || code.stream().anyMatch(BuildFiles::isOne)) {
            return;
        }
        List<String> lacking = new ArrayList<>();
        for (KnownPort port : knownPorts.get()) {
            Optional<List<String>> features = compilerFeatures(port.portfile().probe(), code);
            if (features.isPresent() && used.stream().anyMatch(one -> one.name().equals(port.name()))) {
                return;
            }
            features.ifPresent(names -> lacking.add(port.name() + (names.isEmpty() ? "" : names)));
        }
        if (!lacking.isEmpty()) {
            throw new PortException(ErrorKind.TOOL_MISSING, "no port of the project can compile some of its files")
                    .hint("add ", Hint.request(lacking.get(0)));
        }
    }

    private Path folder(Request request) {
        return UserPaths.resolve(baseDir, Objects.requireNonNull(request.from()).subject());
    }
}
