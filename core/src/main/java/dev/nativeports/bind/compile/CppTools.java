package dev.nativeports.bind.compile;

import dev.nativeports.api.PortException;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Commands;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.CommandLines;
import dev.nativeports.toolchain.CppSupply;
import dev.nativeports.toolchain.LibclangSearch;
import dev.nativeports.toolchain.Toolchains;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What binding C++ needs beyond binding C. Nothing is fetched, read or run until a method is called. */
public final class CppTools {
    private static final Bucket BUCKET = new Bucket("clang-programs", 1).unexplained();
    private static final String NAME = "header-reader";
    private static final String PURPOSE = "compile the reader of C++ headers";

    private final Commands commands;
    private final Toolchains toolchains;
    private final CppSupply supply;
    private final LibclangSearch clang;
    private final Store store;

    public CppTools(Commands commands, Toolchains toolchains, CppSupply supply, Store store) {
        this.commands = commands;
        this.toolchains = toolchains;
        this.supply = supply;
        this.clang = new LibclangSearch(supply, commands.machine());
        this.store = store;
    }

    /**
     * Runs a C program in the workspace's folder, with the path of libclang before its arguments. The program opens that
     * itself, so a crash in clang spares the build's JVM.
     */
    public Commands.Result runWithClang(CompilerWorkspace workspace, String cSource, List<String> arguments) {
        Path library = clang.require().library();
        List<String> line = new ArrayList<>(List.of(program(cSource).toString(), library.toString()));
        line.addAll(arguments);
        return workspace.run(line);
    }

    /** What stands for libclang in a cache key. */
    public String identity() {
        return clang.identity();
    }

    /** Why there is no libclang to be had. Nothing is fetched. */
    public Optional<PortException> absence() {
        return clang.absence();
    }

    /** It fails if the workspace's compiler cannot use the C++ runtime of the port's libraries, or if those disagree. */
    public CppCompiler compiler(CompilerWorkspace workspace, InstalledPort port) {
        return new CppCompiler(workspace, port, supply, clang);
    }

    private Path program(String source) {
        Triplet host = toolchains.host();
        String file = NAME + (host.isWindows() ? ".exe" : "");
        CacheKey key = CacheKey.of(NAME).with("platform", host.jarPlatform()).with("source", Hashes.sha256(source));
        return store.obtain(BUCKET, toolchains.keyed(key, host), stage -> {
                    CommandLines lines =
                            new CommandLines(toolchains.require(host, PURPOSE), host, List.of(), List.of());
                    Path work = Files.createDirectory(stage.resolve("work"));
                    CompilerWorkspace workspace =
                            new CompilerWorkspace(commands.machine(), commands, commands.log(), lines, work);
                    workspace.write(NAME + ".c", source);
                    workspace.check(lines.plainProgram(NAME + ".c", file), PURPOSE);
                    Files.move(work.resolve(file), stage.resolve(file));
                    Trees.delete(work);
                })
                .resolve(file);
    }
}
