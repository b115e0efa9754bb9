package dev.nativeports.bind.cpp.emit;

import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.cpp.plan.Unit;
import dev.nativeports.bind.cpp.read.FrontEnd;
import dev.nativeports.process.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Has clang find the pieces that do not compile. It has the headers parsed already, and needs only one round. */
public final class LayerChecker {
    private final CompilerWorkspace workspace;
    private final FrontEnd frontEnd;
    private final Survivors survivors;

    public LayerChecker(CompilerWorkspace workspace, FrontEnd frontEnd, Survivors survivors) {
        this.workspace = workspace;
        this.frontEnd = frontEnd;
        this.survivors = survivors;
    }

    public void check() {
        List<CompletableFuture<Map<String, String>>> runs = new ArrayList<>();
        for (List<Unit> batch : Batches.of(survivors)) {
            String source = "checked-" + runs.size() + ".cpp";
            workspace.write(source, Batches.text(batch, survivors));
            runs.add(Background.start(() -> Batches.inTurn(() -> frontEnd.check(source))));
        }
        Background.joinAll(runs)
                .forEach(errors -> errors.forEach(
                        (file, error) -> Unit.keyOf(file).ifPresent(key -> survivors.failToCompile(key, error))));
    }
}
