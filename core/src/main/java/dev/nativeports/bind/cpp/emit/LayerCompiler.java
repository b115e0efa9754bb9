package dev.nativeports.bind.cpp.emit;

import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.CppCompiler;
import dev.nativeports.bind.cpp.plan.Unit;
import dev.nativeports.bind.cpp.read.FrontEnd;
import dev.nativeports.process.Background;
import dev.nativeports.process.Commands;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Compiles the generated C++ in rounds. Each leaves out the pieces that the last one's errors were due to, if clang's check has missed any. */
public final class LayerCompiler {
    private final CompilerWorkspace workspace;
    private final CppCompiler compiler;
    private final Survivors survivors;
    private final String includes;
    private final String purpose;
    private int files;
    private boolean headersCompile;

    private record Source(String name, List<Unit> units) {}

    public LayerCompiler(
            CompilerWorkspace workspace, CppCompiler compiler, Survivors survivors, String includes, String port) {
        this.workspace = workspace;
        this.compiler = compiler;
        this.survivors = survivors;
        this.includes = NativeMethods.INCLUDE_SUPPORT + includes;
        this.purpose = "compile the generated C++ of " + port;
    }

    /** Gives the sources whose objects are there. {@code fixed} is one that must compile as it is. */
    public List<String> compile(String fixed) {
        CompletableFuture<Commands.Result> first = Background.start(() -> run(fixed));
        List<String> done = new ArrayList<>(List.of(fixed));
        try {
            for (List<Source> waiting =
                            Batches.of(survivors).stream().map(this::source).toList();
                    !waiting.isEmpty(); ) {
                List<CompletableFuture<Commands.Result>> runs =
                        waiting.stream().map(this::start).toList();
                runs.forEach(Background::settle);
                List<Source> again = new ArrayList<>();
                for (int i = 0; i < runs.size(); i++) {
                    Commands.Result result = Background.join(runs.get(i));
                    if (result.ok()) {
                        done.add(waiting.get(i).name());
                    } else {
                        again.addAll(mend(waiting.get(i), result));
                    }
                }
                waiting = again;
            }
        } finally {
            Background.settle(first);
        }
        require(fixed, Background.join(first));
        done.stream().skip(1).limit(1).forEach(compiler::noteInputs);
        return done.stream().sorted().toList();
    }

    private Source source(List<Unit> units) {
        return new Source("layer-" + ++files + ".cpp", units);
    }

    private CompletableFuture<Commands.Result> start(Source source) {
        workspace.write(source.name(), includes + Batches.text(source.units(), survivors));
        return Background.start(() -> run(source.name()));
    }

    private Commands.Result run(String source) {
        return Batches.inTurn(() -> workspace.run(compiler.compile(source, FrontEnd.STANDARD)));
    }

    /** The sources to try in the place of one that has failed. Where its errors name no piece, those are its halves. */
    private List<Source> mend(Source source, Commands.Result result) {
        String messages = workspace.lines().toolchain().messages(result);
        Map<Long, String> errors = CompilerErrors.of(messages);
        errors.forEach(survivors::failToCompile);
        if (!errors.isEmpty()) {
            return List.of(source);
        }
        requireSoundCompiler(source, result, messages);
        List<Unit> entries = source.units().stream()
                .filter(unit -> unit.isEntry() && survivors.has(unit.key()))
                .toList();
        if (source.units().stream()
                .anyMatch(unit -> unit.kind() == Unit.Kind.CHECK || unit.kind() == Unit.Kind.CONSTANT)) {
            return List.of(part(source, entries));
        } else if (entries.size() <= 1) {
            entries.forEach(unit -> survivors.failToCompile(unit.key(), CompilerErrors.first(messages)));
            return List.of();
        }
        return List.of(
                part(source, entries.subList(0, entries.size() / 2)),
                part(source, entries.subList(entries.size() / 2, entries.size())));
    }

    /** Some of a source's entries, with the classes that they construct or delete. */
    private Source part(Source whole, List<Unit> entries) {
        Set<Long> needed =
                entries.stream().flatMap(entry -> entry.needs().stream()).collect(Collectors.toSet());
        Set<String> subclassed = whole.units().stream()
                .filter(unit -> unit.kind() == Unit.Kind.SUBCLASS && needed.contains(unit.key()))
                .map(Unit::group)
                .collect(Collectors.toSet());
        return source(whole.units().stream()
                .filter(unit ->
                        unit.kind() == Unit.Kind.SUBCLASS ? subclassed.contains(unit.group()) : entries.contains(unit))
                .toList());
    }

    /** A compiler that was killed, or has no room, must not cost a function its binding. */
    private void requireSoundCompiler(Source source, Commands.Result result, String messages) {
        if (messages.matches("(?s).*(Killed|No space left|out of memory|memory exhausted|Disk quota).*")
                || !messages.contains("error")) {
            require(source.name(), result);
        }
        if (!headersCompile) {
            workspace.write("headers.cpp", includes);
            require("headers.cpp", run("headers.cpp"));
            headersCompile = true;
        }
    }

    private void require(String source, Commands.Result result) {
        if (!result.ok()) {
            throw workspace.failure(compiler.compile(source, FrontEnd.STANDARD), result, purpose);
        }
    }
}
