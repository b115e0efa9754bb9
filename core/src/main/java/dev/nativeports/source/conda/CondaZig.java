package dev.nativeports.source.conda;

import dev.nativeports.diagnostic.Reason;
import dev.nativeports.net.Download;
import dev.nativeports.net.Mirror;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.ToolInstaller;
import dev.nativeports.toolchain.ZigProvider;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** zig from conda-forge, as {@code zig.json} pins it. */
public final class CondaZig implements ZigProvider {
    private final PinnedTool zig;
    private final Triplet host;

    public CondaZig(CondaSource conda, ToolInstaller installer) {
        this.zig = new PinnedTool("zig", conda, installer);
        this.host = conda.host();
    }

    @Override
    public String version() {
        return zig.version();
    }

    @Override
    public Optional<Reason> obstacle() {
        return zig.obstacle(host);
    }

    @Override
    public Path install() {
        return zig.install(host);
    }

    /** Copies zig for every kind of machine into a mirror, and returns the files. */
    public List<Download> copy(Mirror mirror) {
        return zig.copy(mirror);
    }
}
