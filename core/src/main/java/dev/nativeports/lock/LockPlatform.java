package dev.nativeports.lock;

import dev.nativeports.platform.Triplet;
import java.util.List;

/** A target, with the host that builds for it. */
public record LockPlatform(Triplet target, Triplet host) {
    /** What a new lock file covers, so that it comes out the same on each of these machines. */
    public static final List<String> USUAL =
            List.of("arm64-linux-dynamic", "arm64-osx-dynamic", "x64-linux-dynamic", "x64-osx-dynamic", "x64-windows");

    /** Reads {@code TRIPLET} or {@code TARGET on HOST}. */
    public static LockPlatform parse(String text) {
        String[] names = text.strip().split(" on ", 2);
        return new LockPlatform(Triplet.parse(names[0]), Triplet.parse(names[names.length - 1]));
    }

    @Override
    public String toString() {
        return target.name().equals(host.name()) ? target.name() : target + " on " + host;
    }
}
