package dev.nativeports.source.conda;

import dev.nativeports.diagnostic.Reason;
import dev.nativeports.net.Download;
import dev.nativeports.net.Mirror;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.ToolInstaller;
import dev.nativeports.toolchain.CppSupply;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** libclang and libstdc++ from conda-forge, as {@code clang.json} and {@code libstdcxx.json} pin them. */
public final class CondaCppSupply implements CppSupply {
    private final PinnedTool clang;
    private final PinnedTool libstdcxx;
    private final Triplet host;

    public CondaCppSupply(CondaSource conda, ToolInstaller installer) {
        this.clang = new PinnedTool("clang", conda, installer);
        this.libstdcxx = new PinnedTool("libstdcxx", conda, installer);
        this.host = conda.host();
    }

    @Override
    public String clangVersion() {
        return clang.version();
    }

    @Override
    public boolean pinsClang() {
        return clang.isPinned(host);
    }

    @Override
    public Optional<Reason> clangObstacle() {
        return clang.obstacle(host);
    }

    @Override
    public Path installClang() {
        return clang.install(host);
    }

    @Override
    public Path installLibstdcxx(Triplet target) {
        return libstdcxx.install(target);
    }

    /** Copies libclang for every kind of machine into a mirror, and returns the files. */
    public List<Download> copyClang(Mirror mirror) {
        return clang.copy(mirror);
    }

    /** The same for one target's libstdc++, if it has one. */
    public List<Download> copyLibstdcxx(Triplet target, Mirror mirror) {
        return target.isMusl() ? List.of() : libstdcxx.copy(target, mirror);
    }
}
