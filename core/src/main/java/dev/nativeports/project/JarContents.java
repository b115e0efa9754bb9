package dev.nativeports.project;

import dev.nativeports.api.Message;
import dev.nativeports.bind.ArchiveWrappers;
import dev.nativeports.bind.Binder;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortId;
import dev.nativeports.process.EagerTasks;
import dev.nativeports.process.Machine;
import dev.nativeports.report.Report;
import dev.nativeports.ship.Bundler;
import dev.nativeports.ship.FileSet;
import dev.nativeports.ship.LoadCheck;
import dev.nativeports.ship.RuntimeClasses;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import nativeports.runtime.internal.Descriptor;

/** Makes the bindings of every target, and gathers them with all else that the jar needs. */
public final class JarContents {

    private final Machine machine;
    private final ArchiveWrappers wrappers;
    private final Binder binder;
    private final Bundler bundler;
    private final RuntimeClasses runtime;
    private final LoadCheck loadCheck;
    private final Path cache;

    public JarContents(
            Machine machine,
            ArchiveWrappers wrappers,
            Binder binder,
            Bundler bundler,
            RuntimeClasses runtime,
            LoadCheck loadCheck,
            Path cache) {
        this.machine = machine;
        this.loadCheck = loadCheck;
        this.wrappers = wrappers;
        this.binder = binder;
        this.bundler = bundler;
        this.runtime = runtime;
        this.cache = cache;
    }

    /**
     * What the project gets.
     *
     * @param lines for the log
     */
    record Result(FileSet sources, FileSet classes, Map<PortId, Report.Bound> bound, List<String> lines) {}

    /** {@code reused} has, by target, the ports that a dependency's jar brings. */
    Result gather(
            ProjectTargets targets, DependencyBindings dependencies, Map<Triplet, Map<String, Descriptor>> reused) {
        List<InstalledPort> toBind = new ArrayList<>();
        Map<Triplet, List<InstalledPort>> shipped = new HashMap<>();
        for (ProjectLibraries target : targets.all()) {
            Map<String, Descriptor> theirs = Objects.requireNonNull(reused.get(target.triplet()));
            Set<String> bare = theirs.keySet().stream()
                    .filter(name -> Objects.requireNonNull(theirs.get(name))
                            .list("library")
                            .isEmpty())
                    .collect(Collectors.toSet());
            List<InstalledPort> ports = wrappers.wrap(target.install().ports(), bare);
            shipped.put(target.triplet(), ports);
            toBind.addAll(withoutUnneeded(ports, theirs.keySet()));
        }

        Map<PortId, Bindings> bindings;
        Result result;
        try (EagerTasks eager = new EagerTasks()) {
            Supplier<Result> shared = eager.begin(() -> shared(toBind));
            bindings = bind(toBind);
            result = shared.get();
        }
        for (ProjectLibraries target : targets.all()) {
            Map<String, Descriptor> theirs = Objects.requireNonNull(reused.get(target.triplet()));
            List<InstalledPort> ports = Objects.requireNonNull(shipped.get(target.triplet()));
            dependencies.requireNoClash(target.triplet(), ports, bindings, theirs.keySet());
            Map<String, Bindings> byName = new TreeMap<>();
            ports.forEach(port ->
                    Optional.ofNullable(bindings.get(port.id())).ifPresent(own -> byName.put(port.name(), own)));
            add(target, ports, byName, theirs, result);
            ports.stream().filter(toBind::contains).forEach(port -> target.warn(MacroCheck.run(port, machine)));
        }
        targets.warn(IneffectiveEntries.warnings(targets.first().requests(), bindings));
        targets.warn(bundler.idleExclusions());
        if (bundler.isPortable()) {
            targets.first()
                    .warn(namingTheCache(result.classes()).stream()
                            .map(Message::of)
                            .toList());
        }
        return result;
    }

    private Map<PortId, Bindings> bind(List<InstalledPort> ports) {
        return binder.bind(ports.stream().map(ArchiveWrappers::forLinking).toList());
    }

    /** Makes what does not depend on the bindings. */
    private Result shared(List<InstalledPort> toBind) {
        toBind.stream()
                .filter(port -> port.need().portfile().bindings() != null)
                .map(port -> port.need().triplet())
                .distinct()
                .forEach(bundler::prepare);
        return new Result(runtime.sources(), runtime.classes(), new HashMap<>(), new ArrayList<>());
    }

    /** By port, the libraries that the jar would carry, by their names. What a portable one's JNI library needs shows only once it is made. */
    Map<PortId, Map<String, Path>> carried(ProjectTargets targets) {
        List<InstalledPort> ports = targets.all().stream()
                .map(target -> target.install().ports())
                .flatMap(installed -> (bundler.isPortable() ? wrappers.wrap(installed, Set.of()) : installed).stream())
                .toList();
        Map<PortId, Bindings> bindings = bundler.isPortable() ? bind(ports) : Map.of();
        return ports.stream()
                .collect(Collectors.toMap(
                        InstalledPort::id,
                        port -> bundler.carried(
                                port,
                                Optional.ofNullable(bindings.get(port.id()))
                                        .map(Bindings::jniLibrary)
                                        .orElse(null))));
    }

    private void add(
            ProjectLibraries target,
            List<InstalledPort> ports,
            Map<String, Bindings> bindings,
            Map<String, Descriptor> reused,
            Result result) {
        Bundler.Payload payload =
                bundler.payload(ports, bindings, target.install().disabled(), reused);
        result.classes().add(payload.files());
        target.warn(payload.warnings());
        reused.forEach((name, descriptor) -> result.lines()
                .add(target.label() + name + " is bound in " + descriptor.jar() + ", so this jar leaves it out"));
        payload.lines().forEach(line -> result.lines().add(target.label() + line));
        Map<String, Bindings> shipped = new TreeMap<>(bindings);
        shipped.keySet().removeAll(reused.keySet());
        loadCheck.run(target.triplet(), ports, shipped, payload.files());
        shipped.forEach((name, own) -> {
            result.sources().addTree(own.sources());
            result.classes().addTree(own.classes());
            List<String> floors = payload.symbolFloors().getOrDefault(name, List.of());
            result.bound()
                    .put(
                            new PortId(name, target.triplet()),
                            new Report.Bound(
                                    own.className(), own.functions(), own.destructors(), own.skipped(), floors));
        });
        if (!target.label().isEmpty()) {
            target.warn(MinimumOsCheck.warnings(target.triplet(), payload).stream()
                    .map(Message::of)
                    .toList());
        }
    }

    /** A reused port is bound all the same where another's bindings are compiled against it. */
    private static List<InstalledPort> withoutUnneeded(List<InstalledPort> ports, Set<String> reused) {
        Set<String> needed = new HashSet<>();
        ports.stream()
                .filter(port -> !reused.contains(port.name()))
                .flatMap(port -> port.linkOrder().stream())
                .forEach(port -> needed.add(port.name()));
        return ports.stream().filter(port -> needed.contains(port.name())).toList();
    }

    /** A header or a data file that conda wrote the prefix into can bring it along. */
    private List<String> namingTheCache(FileSet classes) {
        String marker = new String(cache.toString().getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        List<String> names = new ArrayList<>();
        classes.files().forEach((name, file) -> {
            if (!Binaries.isBinary(file)
                    && Io.get("read " + file, () -> Files.readString(file, StandardCharsets.ISO_8859_1))
                            .contains(marker)) {
                names.add(name);
            }
        });
        return names.isEmpty()
                ? List.of()
                : List.of("the jar is not reproducible, since these name this machine's cache: "
                        + String.join(", ", names) + ". A port can leave a constant out with bindings.skip.");
    }
}
