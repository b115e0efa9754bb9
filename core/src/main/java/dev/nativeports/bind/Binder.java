package dev.nativeports.bind;

import dev.nativeports.api.Log;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.Headers;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.compile.BaseLibrary;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.CppTools;
import dev.nativeports.format.json.Json;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.SharingRule;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.PortId;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.process.Background;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.LateInputs;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.CommandLines;
import dev.nativeports.toolchain.CompilerInputs;
import dev.nativeports.toolchain.Toolchain;
import dev.nativeports.toolchain.Toolchains;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import nativeports.runtime.internal.UnloadedStructs;

/** Derives Java bindings from the headers of installed ports. */
public final class Binder {
    private static final Bucket BUCKET = new Bucket("bindings", 2);

    private final Machine machine;
    private final Commands commands;
    private final Toolchains toolchains;
    private final CppTools cpp;
    private final Store store;
    private final JavaNames names;
    private final boolean forTargets;
    private final SharingRule sharing;
    private final Path logs;
    private final Log log;

    public Binder(
            Machine machine,
            Commands commands,
            Toolchains toolchains,
            CppTools cpp,
            Store store,
            JavaNames names,
            boolean forTargets,
            SharingRule sharing,
            Path logs,
            Log log) {
        this.machine = machine;
        this.commands = commands;
        this.toolchains = toolchains;
        this.cpp = cpp;
        this.store = store;
        this.names = names;
        this.forTargets = forTargets;
        this.sharing = sharing;
        this.logs = logs;
        this.log = log;
    }

    /**
     * Binds the ports that have something to bind. A port that is there for several targets gets one class for all.
     *
     * @param ports for each target, dependencies first
     */
    public Map<PortId, Bindings> bind(List<InstalledPort> ports) {
        Map<String, List<InstalledPort>> byName = new LinkedHashMap<>();
        ports.stream()
                .filter(port -> port.need().portfile().bindings() != null)
                .forEach(port -> byName.computeIfAbsent(port.name(), name -> new ArrayList<>())
                        .add(port));
        BindingsKeys keys = new BindingsKeys(machine, toolchains, cpp, sharing);
        Map<Triplet, CompletableFuture<Path>> bases = new ConcurrentHashMap<>();
        Semaphore processors = new Semaphore(Math.max(2, Machine.processors()));
        Map<String, CompletableFuture<Map<PortId, BindJob.Done>>> tasks = new LinkedHashMap<>();
        for (List<InstalledPort> port : inDependencyOrder(byName)) {
            List<CompletableFuture<Map<PortId, BindJob.Done>>> needed = dependencies(port)
                    .flatMap(name -> Stream.ofNullable(tasks.get(name)))
                    .toList();
            tasks.put(port.get(0).name(), Background.start(() -> {
                Map<PortId, BindJob.Done> below = new HashMap<>();
                needed.forEach(task -> below.putAll(Background.join(task)));
                processors.acquireUninterruptibly();
                try {
                    return bind(port.stream().map(each -> job(each, below)).toList(), keys, bases);
                } finally {
                    processors.release();
                }
            }));
        }
        tasks.values().forEach(Background::settle);
        Map<PortId, Bindings> bindings = new LinkedHashMap<>();
        tasks.values().forEach(task -> Background.join(task).forEach((id, done) -> bindings.put(id, done.bindings())));
        return bindings;
    }

    /** A port may have a dependency on a later target only. */
    private static Collection<List<InstalledPort>> inDependencyOrder(Map<String, List<InstalledPort>> byName) {
        Map<String, List<InstalledPort>> ordered = new LinkedHashMap<>();
        Set<String> seen = new HashSet<>();
        byName.keySet().forEach(name -> visit(name, byName, seen, ordered));
        return ordered.values();
    }

    private static void visit(
            String name,
            Map<String, List<InstalledPort>> byName,
            Set<String> seen,
            Map<String, List<InstalledPort>> ordered) {
        List<InstalledPort> port = byName.get(name);
        if (port != null && seen.add(name)) {
            dependencies(port).forEach(dependency -> visit(dependency, byName, seen, ordered));
            ordered.put(name, port);
        }
    }

    private static Stream<String> dependencies(List<InstalledPort> port) {
        return port.stream()
                .flatMap(each -> each.allDependencies().stream())
                .map(InstalledPort::name)
                .distinct();
    }

    private BindJob job(InstalledPort port, Map<PortId, BindJob.Done> below) {
        BindingsSpec spec = Objects.requireNonNull(port.need().portfile().bindings())
                .withDestructorsOf(port.need().port().features());
        List<BindJob.Done> dependencies = port.allDependencies().stream()
                .flatMap(each -> Stream.ofNullable(below.get(each.id())))
                .toList();
        List<String> headers =
                new ArrayList<>(spec.headers().isEmpty() ? List.of(probedHeader(port.library())) : spec.headers());
        List<String> cppHeaders = new ArrayList<>(spec.cppHeaders());
        for (String feature : port.need().port().features()) {
            Stream.ofNullable(spec.features().get(feature)).forEach(added -> {
                headers.addAll(added.headers());
                cppHeaders.addAll(added.cppHeaders());
            });
        }
        List<Headers> theirs = dependencies.stream().map(BindJob.Done::headers).toList();
        List<Headers> theirsInCpp = dependencies.stream()
                .map(done -> Objects.requireNonNullElse(done.cppHeaders(), done.headers()))
                .toList();
        Headers inCpp = spec.bindsCpp()
                ? new Headers(
                        machine,
                        port,
                        spec.cppHeaders().isEmpty()
                                ? Stream.concat(headers.stream(), cppHeaders.stream())
                                        .toList()
                                : cppHeaders,
                        theirsInCpp)
                : null;
        Headers first = inCpp != null && !spec.bindsC() ? inCpp : new Headers(machine, port, headers, theirs);
        return new BindJob(port, spec, first, inCpp, dependencies);
    }

    private static String probedHeader(Library library) {
        return library.includeDirs().stream()
                .filter(library.header()::startsWith)
                .map(folder -> Trees.relative(folder, library.header()))
                .max(Comparator.comparingInt(String::length))
                .orElse(library.header().toFile().getName());
    }

    private Map<PortId, BindJob.Done> bind(
            List<BindJob> jobs, BindingsKeys keys, Map<Triplet, CompletableFuture<Path>> bases) {
        CompilerInputs inputs = new CompilerInputs(
                machine,
                jobs.stream()
                        .map(job -> BindJob.searchPath(job.ports().toList(), machine))
                        .toList(),
                true);
        inputs.keyedBy(jobs.stream().flatMap(BindingsKeys::files));
        CacheKey key = forTargets ? keys.of(jobs, names).with("for", "targets") : keys.of(jobs, names);
        Path folder = store.obtain(BUCKET, key.checking(inputs), stage -> produce(jobs, keys, bases, inputs, stage));
        String id = Hashes.sha256(key.portableHash() + CompilerInputs.fingerprint(folder.resolve(LateInputs.FILE)));
        BindingsSummary summary = Json.read(folder.resolve(BindingsSummary.FILE), BindingsSummary.class);
        Map<PortId, BindJob.Done> done = new LinkedHashMap<>();
        for (BindJob job : jobs) {
            BindingsSummary.ForTarget target = summary.targets().get(done.size());
            Bindings bindings = new Bindings(
                    id,
                    summary.build(),
                    names.mainClass(job.port().name(), job.spec()),
                    folder.resolve(BindingsSummary.SOURCES),
                    folder.resolve(BindingsSummary.CLASSES),
                    folder.resolve(job.triplet().jarPlatform()).resolve(target.jniLibrary()),
                    target.functions(),
                    target.destructors(),
                    target.skipped(),
                    target.unmatched());
            done.put(
                    job.port().id(),
                    new BindJob.Done(bindings, job.headers(), job.cppHeaders(), target.types(), target.unsigned()));
        }
        return done;
    }

    private BindingsSummary generate(BindingsDraft draft, BindingsSpec spec) throws IOException {
        if (spec.preset() != null) {
            return PresetBindings.build(draft, logs);
        }
        Optional<BindingsSummary> ofC =
                spec.bindsC() ? Optional.of(new HeaderBindings(draft).build()) : Optional.empty();
        return spec.bindsCpp() ? new CppBindings(draft, ofC, logs).build() : ofC.orElseThrow();
    }

    private void produce(
            List<BindJob> jobs,
            BindingsKeys keys,
            Map<Triplet, CompletableFuture<Path>> shared,
            CompilerInputs inputs,
            Path stage)
            throws IOException {
        String port = jobs.get(0).port().name();
        List<Toolchain> compilers = jobs.stream()
                .map(job -> toolchains.require(job.triplet(), "make the bindings of " + port))
                .toList();
        log.progress("making the bindings of " + port);
        Instant start = Instant.now();
        Path scratch = store.scratch("bindings-" + port);
        List<BindingsDraft.Part> parts = new ArrayList<>();
        List<CompletableFuture<Path>> bases = new ArrayList<>();
        try {
            for (BindJob job : jobs) {
                CommandLines lines = new CommandLines(
                        compilers.get(parts.size()), job.triplet(), job.includeDirs(), job.definitions(), job.flags());
                Path folder =
                        Files.createDirectory(scratch.resolve(job.triplet().jarPlatform()));
                CompilerWorkspace workspace =
                        new CompilerWorkspace(machine, commands, log, lines, folder, job.environment());
                parts.add(new BindingsDraft.Part(job, workspace));
                bases.add(shared.computeIfAbsent(
                        job.triplet(),
                        triplet -> Background.start(() -> BaseLibrary.obtain(
                                store, workspace, keys.base(triplet), ShippedRuntime.nameOf(UnloadedStructs.class)))));
            }
            BindingsDraft draft = new BindingsDraft(parts, names, forTargets, stage, cpp);
            BindingsSummary summary = generate(draft, jobs.get(0).spec());
            for (int i = 0; i < parts.size(); i++) {
                Path library = parts.get(i)
                        .workspace()
                        .folder()
                        .resolve(summary.targets().get(i).jniLibrary());
                Trees.write(stage.resolve(scratch.relativize(library)), Files.readAllBytes(library));
                Path base = Background.join(bases.get(i));
                for (Path file : Trees.files(base)) {
                    Trees.write(draft.classes().resolve(Trees.relative(base, file)), Files.readAllBytes(file));
                }
            }
            Files.writeString(stage.resolve(BindingsSummary.FILE), Json.text(summary));
            draft.listInputs(inputs, start);
        } finally {
            bases.forEach(Background::settle);
            Trees.delete(scratch);
        }
    }
}
