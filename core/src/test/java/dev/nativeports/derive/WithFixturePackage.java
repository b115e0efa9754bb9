package dev.nativeports.derive;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Tests that each start with an empty package. */
abstract class WithFixturePackage {
    FixturePackage acme;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        acme = new FixturePackage(folder);
    }
}
