package dev.nativeports.bindings;

import dev.nativeports.bindings.build.JavaSources;
import dev.nativeports.json.Json;
import dev.nativeports.model.InstalledPort;
import dev.nativeports.model.LibraryFile;
import dev.nativeports.model.Linkage;
import dev.nativeports.model.PortException;
import dev.nativeports.model.Triplet;
import dev.nativeports.process.Services;
import dev.nativeports.process.Toolchain;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.bytedeco.javacpp.annotation.Platform;

/** The cache keys of bindings. Working one out runs no program, so a machine with no compiler can. */
final class Keys {
    /** The start of a shared library holds its build id, soname and symbols, which is all that a link takes from it. */
    private static final int SAMPLE_BYTES = 1 << 20;

    private static final List<String> OWN_CODE = List.of("dev/nativeports/bindings/", "nativeports/runtime/");
    private static final List<String> COMPILER_VARIABLES = List.of("CPATH", "C_INCLUDE_PATH", "INCLUDE", "SDKROOT");

    private final Services services;
    private final String generator = generator();

    Keys(Services services) {
        this.services = services;
    }

    CacheKey base(Triplet triplet) {
        return common("javacpp", triplet).shared(true);
    }

    CacheKey of(Job job) {
        InstalledPort port = job.port();
        CacheKey key = common(port.name(), job.triplet())
                .with("spec", Hashes.sha256(Json.text(job.spec()).replace("\r", "")))
                .with("includes", String.join(" ", job.headers().names()))
                .with("headers", job.headers().contentHash())
                .with("definitions", String.join(" ", job.definitions()))
                .with("version", Objects.requireNonNullElse(port.library().version(), "unknown"))
                .shared(mayShare(port));
        if (job.spec().preset() != null) {
            key = key.with("preset", Hashes.sha256(Presets.source(job)));
        }
        for (InstalledPort each :
                Stream.concat(Stream.of(port), port.allDependencies().stream()).toList()) {
            for (LibraryFile file : each.library().libraries()) {
                key = key.with("library " + each.name() + "/" + file.name(), identity(file));
            }
            // Folders differ between machines, and what was found in them is among the libraries.
            key = key.with(
                    "link " + each.name(),
                    each.library().linkFlags().stream()
                            .filter(flag -> !flag.contains("/"))
                            .collect(Collectors.joining(" ")));
        }
        for (Job.Done dependency : job.dependencies()) {
            key = key.with(
                    "bindings " + dependency.bindings().className(),
                    dependency.bindings().id());
        }
        return key;
    }

    /** The JNI library holds code from the port's headers, and from every library that is linked statically. */
    private static boolean mayShare(InstalledPort port) {
        Stream<InstalledPort> linkedIn =
                port.allDependencies().stream().filter(each -> each.library().linkage() == Linkage.STATIC);
        return Stream.concat(Stream.of(port), linkedIn)
                .map(each -> each.need().portfile())
                .allMatch(portfile -> portfile.redistributable() && portfile.eula() == null);
    }

    private CacheKey common(String subject, Triplet triplet) {
        CacheKey key = CacheKey.of(subject)
                .with("generator", generator)
                .with("javacpp", String.valueOf(Platform.class.getPackage().getImplementationVersion()))
                .with("triplet", triplet.name())
                .withLocal(
                        "compiler",
                        services.toolchains()
                                .find(triplet)
                                .map(Toolchain::identity)
                                .orElse("none"));
        for (String name : COMPILER_VARIABLES) {
            Optional<String> value = services.machine().env(name);
            key = value.isPresent() ? key.withLocal(name, value.get()) : key;
        }
        return key;
    }

    /** An archive's code ends up in the JNI library, so all of it counts. */
    private String identity(LibraryFile library) {
        Path file = services.machine().watch(library.link());
        if (library.soname() == null && library.runtime() == null) {
            return "static " + Hashes.sha256(file);
        }
        Path shared = library.runtime() == null ? file : services.machine().watch(library.runtime());
        try (InputStream in = Files.newInputStream(shared)) {
            return library.soname() + " " + Files.size(shared) + " " + Hashes.sha256(in.readNBytes(SAMPLE_BYTES));
        } catch (IOException e) {
            throw PortException.io("read " + shared, e);
        }
    }

    /** A hash of the code that generates bindings and that they call. A jar already has a checksum of each file. */
    private static String generator() {
        Path location = JavaSources.location(Keys.class);
        Set<String> lines = new TreeSet<>();
        try {
            if (Files.isDirectory(location)) {
                for (String folder : OWN_CODE) {
                    for (Path file : Trees.files(location.resolve(folder))) {
                        lines.add(Trees.relative(location, file) + " " + Hashes.sha256(file));
                    }
                }
            } else {
                try (ZipFile jar = new ZipFile(location.toFile())) {
                    jar.stream()
                            .filter(entry -> OWN_CODE.stream().anyMatch(entry.getName()::startsWith))
                            .forEach(entry -> lines.add(entry.getName() + " " + entry.getCrc()));
                }
            }
        } catch (IOException e) {
            throw PortException.io("read " + location, e);
        }
        return Hashes.sha256(String.join("\n", lines));
    }
}
