package dev.nativeports.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nativeports.format.json.Json;
import dev.nativeports.process.Machine;
import dev.nativeports.source.conda.CondaSource;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FileServer;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The real client, with a user's settings that send it to a channel on loopback. */
@NotQuick("it runs micromamba")
class CondaClientTest extends OnSourceBench {
    private final Map<String, String> hashes = new TreeMap<>();

    @BeforeEach
    void serveAChannel() throws IOException {
        assumeTrue(Machine.real().which("micromamba").isPresent(), "micromamba is not on the PATH");
        Map<String, Object> records = new TreeMap<>();
        for (String name : List.of("first", "second")) {
            Map<String, Object> record = new TreeMap<>(Map.of(
                    "name",
                    name,
                    "version",
                    "1",
                    "build",
                    "0",
                    "build_number",
                    0,
                    "subdir",
                    "linux-64",
                    "depends",
                    List.of("__cuda >=12")));
            Trees.write(bench.folder.resolve(name + "/info/index.json"), Json.text(record));
            Trees.write(bench.folder.resolve(name + "/info/paths.json"), "{\"paths\": [], \"paths_version\": 1}");
            Trees.write(bench.folder.resolve(name + "/include/demo.h"), name);
            String file = name + "-1-0.tar.bz2";
            bench.sh("tar -C " + name + " -cjf " + file + " info include");
            byte[] content = Files.readAllBytes(bench.folder.resolve(file));
            hashes.put(name, Hashes.sha256(content));
            record.putAll(Map.of("sha256", hashes.get(name), "size", content.length));
            records.put(file, record);
            bench.server.serve("/conda-forge/linux-64/" + file, content);
        }
        index("noarch", Map.of());
        Trees.write(
                bench.folder.resolve("condarc"),
                "channel_alias: %s\npkgs_dirs: ['%s']\n"
                        .formatted(index("linux-64", records).resolve("/"), bench.folder.resolve("own")));
        bench.environment.put("CONDARC", bench.folder.resolve("condarc").toString());
        bench.cache = bench.folder.resolve("Doe, J");
    }

    private URI index(String subdir, Map<String, Object> records) {
        byte[] text = Json.text(Map.of("info", Map.of("subdir", subdir), "packages", records))
                .getBytes(StandardCharsets.UTF_8);
        return bench.server.handle("/conda-forge/" + subdir + "/", exchange -> {
            if (exchange.getRequestURI().getPath().endsWith("/repodata.json")) {
                FileServer.send(exchange, text);
            } else {
                exchange.sendResponseHeaders(404, -1);
            }
        });
    }

    private Path install(String name) throws IOException {
        bench.sources("`conda`: [{`platform`: `x64-linux`, `packages`: [{`spec`: `%s=1=0`, `sha256`: `%s`}]}]"
                .formatted(name, hashes.get(name)));
        return bench.install(CondaSource.KIND).prefix().resolve("include/demo.h");
    }

    @Test
    void packagesForAGpuComeWithNoneAndTheIndexIsFetchedOnce() throws IOException {
        assertThat(install("first")).hasContent("first");
        assertThat(install("second")).hasContent("second");

        assertThat(bench.server.requests()).containsOnlyOnce("/conda-forge/linux-64/repodata.json");
    }

    @Test
    void whatTheUsersOwnFolderHasServesWhetherOrNotItsFileWasKept() throws IOException {
        bench.sh("""
                CONDARC=$PWD/condarc CONDA_OVERRIDE_CUDA=13 micromamba create -qy -p $PWD/env --override-channels -c conda-forge --download-only first second
                find own -name second-1-0.tar.bz2 -delete
                """);

        assertThat(install("first")).hasContent("first");
        assertThat(install("second")).hasContent("second");
        assertThat(bench.server.requests()).containsOnlyOnce("/conda-forge/linux-64/first-1-0.tar.bz2");
    }
}
