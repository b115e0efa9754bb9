package dev.nativeports.testing;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.nativeports.platform.Triplet;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.ToolchainChoice;
import dev.nativeports.toolchain.Toolchains;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One zig for all tests, with the run-time libraries that it has built, since both take minutes to get. */
public final class SharedZig implements AfterEachCallback {
    private static final Path CACHE = Path.of(System.getProperty("user.home"), ".cache", "nativeports-tests");

    private final List<Path> links = new ArrayList<>();

    /** Makes zig part of a test's own cache. It skips the test on a machine that cannot get zig. */
    public void lendTo(Path cache) throws IOException {
        TestBuild build = new TestBuild(CACHE, CACHE);
        build.toolchain = ToolchainChoice.ZIG;
        Toolchains toolchains = build.wiring().parts().toolchains();
        Triplet target = Triplet.parse("arm64-osx-dynamic");
        assumeFalse(toolchains.absence(target, "test").isPresent(), "micromamba is not on the PATH");
        toolchains.require(target, "test");
        for (String bucket : List.of("tools-v1", "zig-cache-v1")) {
            Trees.delete(cache.resolve(bucket));
            links.add(Files.createSymbolicLink(Files.createDirectories(cache).resolve(bucket), CACHE.resolve(bucket)));
        }
    }

    /** JUnit would warn of each link that leaves a temporary folder. */
    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        for (Path link : links) {
            Files.deleteIfExists(link);
        }
    }
}
