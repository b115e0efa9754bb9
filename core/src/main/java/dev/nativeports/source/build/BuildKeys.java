package dev.nativeports.source.build;

import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Distribution;
import dev.nativeports.process.Machine;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.toolchain.Toolchain;
import dev.nativeports.toolchain.Toolchains;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The cache keys of libraries that are built from source. */
public record BuildKeys(Machine machine, Toolchains toolchains, Path cache) {

    CacheKey of(BuildOrder order, CacheKey base) {
        LibraryNeed need = order.need();
        BuildEntry entry = order.entry();
        CacheKey key = base.with("linkage", order.request().linkage().id())
                .with(
                        "build",
                        String.join(
                                        "\n",
                                        entry.system(),
                                        Objects.requireNonNullElse(entry.subfolder(), "."),
                                        String.join(" ", entry.targets()))
                                .strip())
                .with("options", String.join("\n", order.options().written()))
                .withLocal(
                        "compiler",
                        toolchains.find(need.triplet()).map(Toolchain::identity).orElse("none"))
                .shared(need.portfile().redistributable() && need.portfile().eula() == null && !entry.fixedPrefix());
        if (entry.aptSource() != null) {
            key = key.with("source package", entry.aptSource() + " of " + new Distribution(machine).name());
        }
        if (entry.fixedPrefix()) {
            key = key.withLocal("cache", cache.toString());
        }
        for (int i = 0; i < entry.patches().size(); i++) {
            key = key.with("patch " + (i + 1), Hashes.sha256(order.patch(i)));
        }
        for (Map.Entry<String, String> flags :
                BuildJob.userFlags(machine, toolchains.host(), need.triplet()).entrySet()) {
            key = key.with(flags.getKey(), flags.getValue());
        }
        for (Map.Entry<String, Library> dependency :
                order.request().dependencies().entrySet()) {
            Library library = dependency.getValue();
            List<Path> files = Stream.concat(
                            Stream.of(library.header()),
                            library.libraries().stream().map(LibraryFile::link))
                    .toList();
            key = key.with(
                            "with " + dependency.getKey(),
                            library.version() + " " + library.linkage().id() + " "
                                    + library.libraries().stream()
                                            .map(LibraryFile::soname)
                                            .toList())
                    .with("header of " + dependency.getKey(), Hashes.sha256(library.header()))
                    .withLocal(
                            "files of " + dependency.getKey(),
                            files.stream()
                                    .map(file -> file + " " + Machine.state(machine.watch(file)))
                                    .collect(Collectors.joining("; ")));
        }
        return key;
    }
}
