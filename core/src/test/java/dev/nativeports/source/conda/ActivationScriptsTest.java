package dev.nativeports.source.conda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.json.Json;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ActivationScriptsTest {
    @Test
    void eachUsualFormOfAPathIsRead(@TempDir Path top) throws IOException {
        Path data = Files.createDirectories(top.resolve("share/data"));
        List<String> files = List.of("etc/conda/activate.d/a.sh", "etc/conda/env_vars.d/a.json");
        Trees.write(top.resolve(files.get(0)), """
                export PLAIN="${CONDA_PREFIX}/share/data"
                LATER=$CONDA_PREFIX/share/data; export LATER
                export IN_FRONT="$CONDA_PREFIX/share/data${IN_FRONT:+:$IN_FRONT}"
                export JOINED=$CONDA_PREFIX/share/data:$JOINED
                LOCAL=$CONDA_PREFIX/share/data
                export MISSING=$CONDA_PREFIX/share/other
                export NETWORK=ON
                """);
        Trees.write(top.resolve(files.get(1)), Json.text(Map.of("LISTED", data.toString(), "LEVEL", "3")));

        assertThat(ActivationScripts.paths(top, files))
                .containsOnlyKeys("PLAIN", "LATER", "IN_FRONT", "JOINED", "LISTED")
                .allSatisfy((name, path) -> assertThat(path).isEqualTo(data));
    }
}
