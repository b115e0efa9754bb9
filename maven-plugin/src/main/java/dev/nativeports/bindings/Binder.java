package dev.nativeports.bindings;

import dev.nativeports.bindings.api.Headers;
import dev.nativeports.bindings.build.BaseLibrary;
import dev.nativeports.bindings.build.CommandLines;
import dev.nativeports.bindings.build.Tasks;
import dev.nativeports.bindings.build.Workshop;
import dev.nativeports.json.Json;
import dev.nativeports.model.Bindings;
import dev.nativeports.model.BindingsSpec;
import dev.nativeports.model.InstalledPort;
import dev.nativeports.model.JavaNames;
import dev.nativeports.model.Library;
import dev.nativeports.process.Services;
import dev.nativeports.process.Toolchain;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Trees;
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
public final class Binder {
    private static final Bucket BUCKET = new Bucket("bindings", 1);

    private final Services services;

    public Binder(Services services) {
        this.services = services;
    }

    /** The bindings by port name. {@code ports} come dependencies first; those with nothing to bind are left out. */
    public Map<String, Bindings> bind(List<InstalledPort> ports) {
        Keys keys = new Keys(services);
        Semaphore processors = new Semaphore(Math.max(2, Runtime.getRuntime().availableProcessors()));
        Map<String, CompletableFuture<Job.Done>> tasks = new LinkedHashMap<>();
        for (InstalledPort port : ports) {
            BindingsSpec spec = port.need().portfile().bindings();
            if (spec != null) {
                List<CompletableFuture<Job.Done>> needed = port.allDependencies().stream()
                        .flatMap(dependency -> Stream.ofNullable(tasks.get(dependency.name())))
                        .toList();
                tasks.put(port.name(), Tasks.start(() -> {
                    List<Job.Done> dependencies =
                            needed.stream().map(Tasks::join).toList();
                    processors.acquireUninterruptibly();
                    try {
                        return bind(job(port, spec, dependencies), keys);
                    } finally {
                        processors.release();
                    }
                }));
            }
        }
        tasks.values().forEach(Tasks::settle);
        Map<String, Bindings> bindings = new LinkedHashMap<>();
        tasks.forEach((name, task) -> bindings.put(name, Tasks.join(task).bindings()));
        return bindings;
    }

    private Job job(InstalledPort port, BindingsSpec spec, List<Job.Done> dependencies) {
        List<String> names =
                new ArrayList<>(spec.headers().isEmpty() ? List.of(probedHeader(port.library())) : spec.headers());
        port.need().port().features().stream()
                .flatMap(feature -> Stream.ofNullable(spec.features().get(feature)))
                .forEach(feature -> names.addAll(feature.headers()));
        List<Headers> theirs = dependencies.stream().map(Job.Done::headers).toList();
        return new Job(port, spec, new Headers(services.machine(), port, names, theirs), dependencies);
    }

    private static String probedHeader(Library library) {
        return library.includeDirs().stream()
                .filter(library.header()::startsWith)
                .map(folder -> Trees.relative(folder, library.header()))
                .max(Comparator.comparingInt(String::length))
                .orElse(library.header().toFile().getName());
    }

    private Job.Done bind(Job job, Keys keys) {
        CacheKey key = keys.of(job);
        Path folder = services.store().obtain(BUCKET, key, stage -> produce(job, keys, stage));
        Entry entry = Json.read(folder.resolve(Entry.FILE), Entry.class);
        Bindings bindings = new Bindings(
                key.portableHash(),
                JavaNames.className(job.port().name()),
                folder.resolve(Entry.SOURCES),
                folder.resolve(Entry.CLASSES),
                folder.resolve(entry.jniLibrary()),
                entry.functions(),
                entry.skipped());
        return new Job.Done(bindings, job.headers(), entry.types());
    }

    private void produce(Job job, Keys keys, Path stage) throws IOException {
        String port = job.port().name();
        Toolchain toolchain = services.toolchains().require(job.triplet(), "make the bindings of " + port);
        services.log().progress("making the bindings of " + port);
        CommandLines lines = new CommandLines(toolchain, job.triplet(), job.includeDirs(), job.definitions());
        Workshop workshop = new Workshop(services, lines, services.store().scratch("bindings-" + port));
        CompletableFuture<Path> base = Tasks.start(() -> BaseLibrary.obtain(workshop, keys.base(job.triplet())));
        try {
            Entry entry = job.spec().preset() == null
                    ? Derivation.build(job, workshop, stage)
                    : Presets.build(job, workshop, stage);
            Files.copy(workshop.folder().resolve(entry.jniLibrary()), stage.resolve(entry.jniLibrary()));
            Path root = Tasks.join(base);
            for (Path file : Trees.files(root)) {
                Trees.write(stage.resolve(Entry.CLASSES).resolve(Trees.relative(root, file)), Files.readAllBytes(file));
            }
            Files.writeString(stage.resolve(Entry.FILE), Json.text(entry));
        } finally {
            Tasks.settle(base);
            Trees.delete(workshop.folder());
        }
    }
}
