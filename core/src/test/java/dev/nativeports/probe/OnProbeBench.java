package dev.nativeports.probe;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a machine of its own. */
abstract class OnProbeBench {
    ProbeBench bench;

    @BeforeEach
    void makeBench(@TempDir Path folder) throws IOException {
        bench = new ProbeBench(folder.toRealPath());
    }
}
