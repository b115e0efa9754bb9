package dev.nativeports.source.build;

import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.library.Patch;
import dev.nativeports.library.SharingRule;
import dev.nativeports.library.Tool;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.ToolSpec;
import dev.nativeports.process.Machine;
import dev.nativeports.source.Fetcher;
import dev.nativeports.source.InstallObstacle;
import dev.nativeports.source.Recipe;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.toolchain.CompilerDependencyLog;
import dev.nativeports.toolchain.CompilerInputs;
import dev.nativeports.toolchain.Toolchains;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Builds a library from source with its own build system. */
final class BuildRecipe implements Recipe {
    private static final String RECORDED = "recorded with flags";

    private final BuildSpec spec;
    private final SourceBuilder builder;
    private final Machine machine;
    private final Toolchains toolchains;
    private final SharingRule sharing;
    private final Path cache;

    BuildRecipe(
            BuildSpec spec,
            SourceBuilder builder,
            Machine machine,
            Toolchains toolchains,
            SharingRule sharing,
            Path cache) {
        this.spec = spec;
        this.builder = builder;
        this.machine = machine;
        this.toolchains = toolchains;
        this.sharing = sharing;
        this.cache = cache;
    }

    @Override
    public String label() {
        return spec.code().label();
    }

    @Override
    public Optional<String> version() {
        return Optional.ofNullable(spec.entry().version()).or(spec.code()::version);
    }

    @Override
    public Fetcher fetcher() {
        return spec.code().fetcher();
    }

    @Override
    public List<Download> origins() {
        return spec.code().origins();
    }

    @Override
    public List<Patch> patches() {
        return spec.entry().patches().stream()
                .map(name -> Patch.of(name, spec.patch(name)))
                .toList();
    }

    @Override
    public boolean keyNeedsFiles() {
        return spec.code().keyNeedsFiles();
    }

    @Override
    public CacheKey key(CacheKey base) {
        LibraryNeed need = spec.need();
        BuildEntry entry = spec.entry();

        String subfolder = Objects.requireNonNullElse(entry.subfolder(), ".");
        String build = String.join("\n", entry.system(), subfolder, String.join(" ", entry.targets()));
        CacheKey key = toolchains
                .keyed(spec.code().key(base), need.triplet())
                .with("linkage", spec.linkage().id())
                .with("build", build.strip())
                .with("options", String.join("\n", spec.options()))
                // An entry of this machine with an older list may have missed a header.
                .withLocal("list of inputs", CompilerInputs.FORMAT_VERSION)
                .withLocal("prefix", "recorded")
                .shared(true)
                .withholding(sharing.againstLibrary(need, spec.ports().stream()));

        // A folder's code is always at hand. Other code may be gone, and then an earlier release's build must serve.
        key = entry.folder() == null ? key.withLocal("macros", RECORDED) : key.with("macros", RECORDED);
        if (entry.fixedPrefix()) {
            key = key.withLocal("cache", cache.toString()).unshared("it is built with fixedPrefix");
        }
        List<String> patches = entry.patches();
        for (int i = 0; i < patches.size(); i++) {
            key = key.with("patch " + (i + 1), Hashes.sha256(spec.patch(patches.get(i))));
        }
        Triplet host = toolchains.host();
        for (Map.Entry<String, String> flags :
                BuildJob.userFlags(machine, host, need.triplet()).entrySet()) {
            key = key.with(flags.getKey(), flags.getValue());
        }
        for (Map.Entry<String, Library> dependency : spec.dependencies().entrySet()) {
            key = withDependency(key, dependency.getKey(), dependency.getValue());
        }
        List<String> macros = spec.macrosOfDependencies(machine);
        if (!macros.isEmpty()) {
            key = key.with("macros of dependencies", String.join("\n", macros));
        }
        List<String> inherited = spec.flagsOfDependencies().words();
        if (!inherited.isEmpty()) {
            key = key.with("flags of dependencies", String.join(" ", inherited));
        }
        for (Tool tool : spec.tools()) {
            ToolSpec.Compiler compiler = tool.spec().compiler();
            if (compiler != null) {
                String flags = BuildJob.userFlags(machine, compiler);
                key = key.with(tool.name(), Hashes.sha256(Hashes.sha256(machine.watch(tool.program())) + compiler))
                        .with("flags of " + tool.name(), flags);
                if (flags.contains("native")) {
                    key = key.unshared("the flags of " + tool.name() + " choose the hardware of this machine");
                }
            }
        }
        // An earlier release may have pushed such a build.
        Stream<String> flags = Stream.concat(
                spec.options().stream(), BuildJob.userFlags(machine, host, need.triplet()).values().stream());
        return (CompilerDependencyLog.namesThisProcessor(flags)
                        ? key.unshared(CompilerDependencyLog.THIS_PROCESSOR)
                        : key)
                .checking(builder.inputs(spec));
    }

    private CacheKey withDependency(CacheKey key, String name, Library library) {
        List<LibraryFile> files = library.libraries();
        String sonames = files.stream().map(LibraryFile::soname).toList().toString();
        // What is installed may name its dependencies' folders.
        String places = Stream.concat(
                        Stream.of(library.header()), files.stream().map(LibraryFile::link))
                .toList()
                .toString();
        return key.with(
                        "with " + name,
                        library.version() + " " + library.linkage().id() + " " + sonames)
                .with("header of " + name, Hashes.sha256(machine.watch(library.header())))
                .withLocal("files of " + name, places);
    }

    @Override
    public Optional<InstallObstacle> missingTool() {
        return builder.missingTool(spec);
    }

    @Override
    public void produce(List<Path> files, Path stage, Path destination) throws IOException {
        builder.build(spec, files, stage, destination);
    }
}
