package dev.nativeports.goal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.process.Machine;
import dev.nativeports.testing.ArchivePorts;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code doctor} and {@code mirror} do for C++, on a machine with no conda client. */
class CppPortsTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyAPortWithCppBindingsAsksForLibclang(boolean cpp, @TempDir Path folder) throws IOException {
        TestBuild build = new TestBuild(folder.toRealPath());
        ArchivePorts.write(build, "demo", "x64-linux=1.0");
        Path portfile = build.overlays.get(0).resolve("demo/portfile.json");
        String bindings = "\"bindings\": {\"%s\": [\"demo.h\"]},".formatted(cpp ? "cppHeaders" : "headers");
        Files.writeString(portfile, Files.readString(portfile).replaceFirst("[{]", "{" + bindings));
        build.machine = new Machine(Map.of("PATH", "", "HOME", folder.toString()), folder);
        build.wiring().lock().update(null, List.of("x64-linux-dynamic"), false, false);

        build.wiring().doctor().run();
        build.mirror = "gap::file:/gap";
        build.wiring().mirror().run();

        assertThat(build.log.lines())
                .filteredOn(line -> line.contains("libclang is needed") || line.contains("the tools for C++"))
                .hasSize(cpp ? 2 : 0);
    }
}
