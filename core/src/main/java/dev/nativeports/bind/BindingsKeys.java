package dev.nativeports.bind;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.Headers;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.compile.CppTools;
import dev.nativeports.format.json.Json;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.SharingRule;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.JavaNames;
import dev.nativeports.process.Machine;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Hashes;
import dev.nativeports.toolchain.CompilerInputs;
import dev.nativeports.toolchain.Toolchains;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bytedeco.javacpp.annotation.Platform;

/** The cache keys of bindings. Working one out runs no program, so a machine with no compiler can. */
final class BindingsKeys {
    private static final List<String> COMPILER_VARIABLES = List.of("CPATH", "C_INCLUDE_PATH", "INCLUDE", "SDKROOT");

    private final Machine machine;
    private final Toolchains toolchains;
    private final CppTools cpp;
    private final SharingRule sharing;
    private final String generator = generatorHash();

    BindingsKeys(Machine machine, Toolchains toolchains, CppTools cpp, SharingRule sharing) {
        this.cpp = cpp;
        this.machine = machine;
        this.toolchains = toolchains;
        this.sharing = sharing;
    }

    CacheKey base(Triplet triplet) {
        return common("javacpp", triplet).shared(true);
    }

    /** The key of one port's jobs, one for each target. */
    CacheKey of(List<BindJob> jobs, JavaNames names) {
        CacheKey key = of(jobs.get(0)).with("package", names.prefix());
        for (int i = 1; i < jobs.size(); i++) {
            key = key.including("target " + (i + 1) + " ", of(jobs.get(i)));
        }
        return key;
    }

    private CacheKey of(BindJob job) {
        InstalledPort port = job.port();
        CacheKey key = common(port.name(), job.triplet())
                .with("spec", Hashes.sha256(Json.text(job.spec()).replace("\r", "")))
                .with("includes", String.join(" ", job.headers().names()))
                .with("headers", job.headers().contentHash())
                .with("definitions", String.join(" ", job.definitions()))
                .with("flags", String.join(" ", job.flags().words()))
                .with("version", Objects.requireNonNullElse(port.library().version(), "unknown"))
                .shared(true)
                .withholding(sharing.againstBindings(job.port().need(), job.ports()));
        if (job.spec().preset() != null) {
            key = key.with("preset", Hashes.sha256(PresetBindings.source(job)));
        }
        Headers inCpp = job.cppHeaders();
        if (inCpp != null) {
            key = key.with("C++ includes", String.join(" ", inCpp.names()))
                    .with("C++ headers", inCpp.contentHash())
                    .withLocal("clang", cpp.identity());
        }
        for (InstalledPort each : job.ports().toList()) {
            for (LibraryFile file : each.library().libraries()) {
                key = key.with("library " + each.name() + "/" + file.name(), identity(file));
            }
            // Folders differ between machines, and what was found in them is among the libraries.
            Stream<String> flags = each.library().linkFlags().stream().filter(flag -> !flag.contains("/"));
            key = key.with("link " + each.name(), flags.collect(Collectors.joining(" ")));
        }
        for (BindJob.Done dependency : job.dependencies()) {
            Bindings theirs = dependency.bindings();
            key = key.with("bindings " + theirs.className(), theirs.id());
        }
        return key;
    }

    /** The files, besides headers, whose content is in a job's key. */
    static Stream<Path> files(BindJob job) {
        return Stream.concat(
                Stream.ofNullable(job.spec().preset())
                        .map(preset -> job.port().need().port().folder().path().resolve(preset)),
                job.ports()
                        .flatMap(each -> each.library().libraries().stream())
                        .flatMap(file -> Stream.concat(Stream.of(file.link()), Stream.ofNullable(file.runtime()))));
    }

    private CacheKey common(String subject, Triplet triplet) {
        CacheKey key = CacheKey.of(subject)
                .with("generator", generator)
                .with("javacpp", String.valueOf(Platform.class.getPackage().getImplementationVersion()))
                .with("triplet", triplet.name());
        key = toolchains.keyed(key, triplet);
        for (String name : COMPILER_VARIABLES) {
            Optional<String> value = machine.env(name);
            key = value.isPresent() ? key.withLocal(name, value.get()) : key;
        }
        return key;
    }

    /** An archive's code ends up in the JNI library, so all of it counts. */
    private String identity(LibraryFile library) {
        Path file = machine.watch(library.link());
        if (library.soname() == null && library.runtime() == null) {
            return "static " + Hashes.sha256(file);
        }
        Path shared = library.runtime() == null ? file : machine.watch(library.runtime());
        return library.soname() + " " + CompilerInputs.identity(shared);
    }

    /** A hash of the code that generates bindings and that they call. */
    private static String generatorHash() {
        CodeLocation core = CodeLocation.of(BindingsKeys.class);
        return Hashes.sha256(List.of(
                        core.checksums("dev/nativeports/bind/"),
                        core.checksums("dev/nativeports/toolchain/"),
                        core.checksums("dev/nativeports/format/template/"),
                        ShippedRuntime.NAME)
                .toString());
    }
}
