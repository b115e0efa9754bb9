package dev.nativeports.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.port.portfile.SourceKind;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a bench. */
abstract class OnSourceBench {
    SourceBench bench;

    @BeforeEach
    void openBench(@TempDir Path folder) throws IOException {
        bench = new SourceBench(folder);
    }

    @AfterEach
    void closeBench() {
        bench.close();
    }

    void assertInstallFails(SourceKind source, ErrorKind kind, String... words) {
        assertThatThrownBy(() -> bench.install(source))
                .hasMessageContainingAll(words)
                .isInstanceOfSatisfying(
                        PortException.class, e -> assertThat(e.kind()).isEqualTo(kind));
    }
}
