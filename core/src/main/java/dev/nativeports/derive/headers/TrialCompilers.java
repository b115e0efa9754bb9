package dev.nativeports.derive.headers;

import dev.nativeports.library.Library;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Commands;
import dev.nativeports.store.Store;
import dev.nativeports.toolchain.Toolchains;
import java.util.List;
import java.util.Optional;

/** Makes the compilers that try a port's headers and examples. */
public final class TrialCompilers {

    private final Commands commands;
    private final Toolchains toolchains;
    private final Store store;

    public TrialCompilers(Commands commands, Toolchains toolchains, Store store) {
        this.commands = commands;
        this.toolchains = toolchains;
        this.store = store;
    }

    /** Absent when the machine has no compiler. {@code libraries} come in link order. */
    public Optional<TrialCompiler> find(Triplet target, List<Library> libraries) {
        String purpose = "try the library's headers";
        return toolchains.absence(target, purpose).isPresent()
                ? Optional.empty()
                : Optional.of(require(target, libraries, purpose));
    }

    public TrialCompiler require(Triplet target, List<Library> libraries, String purpose) {
        return new TrialCompiler(commands, store, toolchains.require(target, purpose), target, libraries, List.of());
    }
}
