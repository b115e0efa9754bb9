package dev.nativeports.bind;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.Headers;
import dev.nativeports.bind.compile.Background;
import dev.nativeports.bind.compile.BaseLibrary;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.format.json.Json;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.CommandLines;
import dev.nativeports.toolchain.Toolchain;
import dev.nativeports.toolchain.Toolchains;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** Derives Java bindings from the headers of installed ports. */
public record Binder(Machine machine, Commands commands, Toolchains toolchains, Store store, Log log) {
    private static final Bucket BUCKET = new Bucket("bindings", 1);

    /** The bindings by port name. {@code ports} come dependencies first; those with nothing to bind are left out. */
    public Map<String, Bindings> bind(List<InstalledPort> ports) {
        BindingsKeys keys = new BindingsKeys(machine, toolchains);
        Semaphore processors = new Semaphore(Math.max(2, Runtime.getRuntime().availableProcessors()));
        Map<String, CompletableFuture<BindJob.Done>> tasks = new LinkedHashMap<>();
        for (InstalledPort port : ports) {
            BindingsSpec spec = port.need().portfile().bindings();
            if (spec != null) {
                List<CompletableFuture<BindJob.Done>> needed = port.allDependencies().stream()
                        .flatMap(dependency -> Stream.ofNullable(tasks.get(dependency.name())))
                        .toList();
                tasks.put(port.name(), Background.start(() -> {
                    List<BindJob.Done> dependencies =
                            needed.stream().map(Background::join).toList();
                    processors.acquireUninterruptibly();
                    try {
                        return bind(job(port, spec, dependencies), keys);
                    } finally {
                        processors.release();
                    }
                }));
            }
        }
        tasks.values().forEach(Background::settle);
        Map<String, Bindings> bindings = new LinkedHashMap<>();
        tasks.forEach((name, task) -> bindings.put(name, Background.join(task).bindings()));
        return bindings;
    }

    private BindJob job(InstalledPort port, BindingsSpec spec, List<BindJob.Done> dependencies) {
        List<String> names =
                new ArrayList<>(spec.headers().isEmpty() ? List.of(probedHeader(port.library())) : spec.headers());
        port.need().port().features().stream()
                .flatMap(feature -> Stream.ofNullable(spec.features().get(feature)))
                .forEach(feature -> names.addAll(feature.headers()));
        List<Headers> theirs = dependencies.stream().map(BindJob.Done::headers).toList();
        return new BindJob(port, spec, new Headers(machine, port, names, theirs), dependencies);
    }

    private static String probedHeader(Library library) {
        return library.includeDirs().stream()
                .filter(library.header()::startsWith)
                .map(folder -> Trees.relative(folder, library.header()))
                .max(Comparator.comparingInt(String::length))
                .orElse(library.header().toFile().getName());
    }

    private BindJob.Done bind(BindJob job, BindingsKeys keys) {
        CacheKey key = keys.of(job);
        Path folder = store.obtain(BUCKET, key, stage -> produce(job, keys, stage));
        BindingsSummary entry = Json.read(folder.resolve(BindingsSummary.FILE), BindingsSummary.class);
        Bindings bindings = new Bindings(
                key.portableHash(),
                JavaNames.className(job.port().name()),
                folder.resolve(BindingsSummary.SOURCES),
                folder.resolve(BindingsSummary.CLASSES),
                folder.resolve(entry.jniLibrary()),
                entry.functions(),
                entry.skipped());
        return new BindJob.Done(bindings, job.headers(), entry.types());
    }

    private void produce(BindJob job, BindingsKeys keys, Path stage) throws IOException {
        String port = job.port().name();
        Toolchain toolchain = toolchains.require(job.triplet(), "make the bindings of " + port);
        log.progress("making the bindings of " + port);
        CommandLines lines = new CommandLines(toolchain, job.triplet(), job.includeDirs(), job.definitions());
        CompilerWorkspace workspace =
                new CompilerWorkspace(machine, commands, log, lines, store.scratch("bindings-" + port));
        CompletableFuture<Path> base =
                Background.start(() -> BaseLibrary.obtain(store, workspace, keys.base(job.triplet())));
        try {
            BindingsSummary entry = job.spec().preset() == null
                    ? HeaderBindings.build(job, workspace, stage)
                    : PresetBindings.build(job, workspace, stage);
            Files.copy(workspace.folder().resolve(entry.jniLibrary()), stage.resolve(entry.jniLibrary()));
            Path root = Background.join(base);
            for (Path file : Trees.files(root)) {
                Path copy = stage.resolve(BindingsSummary.CLASSES).resolve(Trees.relative(root, file));
                Trees.write(copy, Files.readAllBytes(file));
            }
            Files.writeString(stage.resolve(BindingsSummary.FILE), Json.text(entry));
        } finally {
            Background.settle(base);
            Trees.delete(workspace.folder());
        }
    }
}
