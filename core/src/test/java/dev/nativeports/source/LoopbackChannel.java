package dev.nativeports.source;

import dev.nativeports.format.json.Json;
import dev.nativeports.source.conda.CondaSource;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FileServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A conda channel on a bench's server. Each package has the header {@code demo.h}, whose text is the package's id. */
final class LoopbackChannel {
    private static final String PATH = "/conda-forge/";

    /** The folder that is served. */
    final Path folder;

    /** Whether it refuses conda clients, as a server does whose password only the host has. */
    volatile boolean refusesClients;

    /** The platform of the packages that are added next. */
    String subdir = "linux-64";

    private final SourceBench bench;
    private final URI address;
    private final Map<String, Map<String, Object>> records = new TreeMap<>();

    LoopbackChannel(SourceBench bench) throws IOException {
        this.bench = bench;
        this.folder = bench.folder.resolve("channel");
        this.address = bench.server.handle(PATH, exchange -> {
            Path file = folder.resolve(exchange.getRequestURI().getPath().substring(PATH.length()));
            String agent = String.valueOf(exchange.getRequestHeaders().getFirst("User-Agent"));
            if (refusesClients && agent.contains("mamba")) {
                exchange.sendResponseHeaders(401, -1);
            } else if (Files.isRegularFile(file)) {
                FileServer.send(exchange, Files.readAllBytes(file));
            } else {
                exchange.sendResponseHeaders(404, -1);
            }
        });
        writeIndex("noarch");
    }

    URI address() {
        return address;
    }

    /** {@code id} is {@code name-version-build}. If the bench has a folder of that name, the package has its files. */
    void add(String id, String license, String... depends) throws IOException {
        String[] parts = id.split("-", -1);
        Map<String, Object> record = new TreeMap<>(Map.of("name", parts[0], "version", parts[1], "build", parts[2]));
        record.putAll(Map.of("build_number", 0, "subdir", subdir, "license", license, "depends", List.of(depends)));
        Path content = bench.folder.resolve(id);
        Trees.write(content.resolve("info/index.json"), Json.text(record));
        Trees.write(content.resolve("info/paths.json"), "{\"paths\": [], \"paths_version\": 1}");
        if (Files.notExists(content.resolve("include"))) {
            Trees.write(content.resolve("include/demo.h"), id);
        }
        Path file = Files.createDirectories(folder.resolve(subdir)).resolve(id + ".tar.bz2");
        bench.sh("tar -C '" + id + "' -cjf '" + file + "' .");
        record.putAll(Map.of("sha256", hash(id), "size", Files.size(file)));
        records.computeIfAbsent(subdir, any -> new TreeMap<>()).put(id + ".tar.bz2", record);
        writeIndex(subdir);
    }

    String hash(String id) {
        return Hashes.sha256(folder.resolve(subdir).resolve(id + ".tar.bz2"));
    }

    /** Installs a package as the bench's port, and returns its header. */
    Path install(String id) throws IOException {
        bench.sources("`conda`: [{`platform`: `x64-linux`, `packages`: [{`spec`: `%s`, `sha256`: `%s`}]}]"
                .formatted(id.replace('-', '='), hash(id)));
        return bench.install(CondaSource.KIND).prefix().resolve("include/demo.h");
    }

    private void writeIndex(String name) throws IOException {
        Trees.write(
                folder.resolve(name).resolve("repodata.json"),
                Json.text(Map.of("info", Map.of("subdir", name), "packages", records.getOrDefault(name, Map.of()))));
    }
}
