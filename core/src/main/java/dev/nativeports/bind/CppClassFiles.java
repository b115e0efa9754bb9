package dev.nativeports.bind;

import dev.nativeports.api.PortException;
import dev.nativeports.bind.compile.KeptFiles;
import dev.nativeports.bind.cpp.emit.JavaFiles;
import dev.nativeports.bind.cpp.emit.NativeMethods;
import dev.nativeports.bind.cpp.plan.Plan;
import dev.nativeports.bind.emit.Generated;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.process.Background;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/**
 * Writes and compiles the Java of C++ bindings. Which methods it has is known only after the link, but a small library would leave
 * a processor idle until then. So its Java is compiled early, and again where the C++ has lost something.
 */
final class CppClassFiles {
    /** In characters. The C++ of more keeps every processor busy, and javac would need much of this JVM's memory. */
    private static final int MOST_EARLY = 1_500_000;

    private final BindingsDraft draft;
    private final Optional<String> buildOfC;
    private final NativeMethods natives;
    private final JavaFiles writer;
    private final KeptFiles kept;
    private Map<String, String> early = Map.of();

    /** {@code buildOfC} identifies the C bindings, which load the port if it has any. */
    CppClassFiles(
            BindingsDraft draft, Optional<String> buildOfC, NativeMethods natives, JavaFiles writer, KeptFiles kept) {
        this.draft = draft;
        this.buildOfC = buildOfC;
        this.natives = natives;
        this.writer = writer;
        this.kept = kept;
    }

    CompletableFuture<?> start() throws IOException {
        if (writer.codeLength() > MOST_EARLY) {
            return CompletableFuture.completedFuture(true);
        }
        Map<String, String> files = texts();
        List<Path> sources = writeChanged(files, build(files));
        early = files;
        return Background.start(() -> compile(sources));
    }

    /** Gives what identifies the build. The early run must have ended. */
    String finish() throws IOException {
        Map<String, String> files = texts();
        String build = build(files);
        if (!files.equals(early)) {
            compile(writeChanged(files, build));
        }
        return build;
    }

    private Map<String, String> texts() {
        Map<String, String> files = new TreeMap<>(writer.write());
        files.put(draft.names().packageName(draft.port()) + "." + Plan.LAYER, natives.java(writer.functions()));
        return files;
    }

    private String build(Map<String, String> files) {
        return buildOfC.orElseGet(() -> Hashes.sha256(files.toString()).substring(0, Generated.BUILD_DIGITS));
    }

    private List<Path> writeChanged(Map<String, String> files, String build) throws IOException {
        List<Path> sources = new ArrayList<>(buildOfC.isPresent() ? List.of() : List.of(draft.writeLoader(build)));
        for (Map.Entry<String, String> file : files.entrySet()) {
            // The class of the native methods has the build as a constant.
            if (file.getKey().endsWith(Plan.LAYER) || !file.getValue().equals(early.get(file.getKey()))) {
                Path source = draft.sources().resolve(file.getKey().replace('.', '/') + ".java");
                Trees.write(source, file.getValue());
                sources.add(source);
            }
        }
        return sources;
    }

    /** After an early run, this JVM has javac warm. */
    private List<Path> compile(List<Path> sources) {
        try {
            Io.run("compile the Java of " + draft.port(), () -> {
                if (early.isEmpty()) {
                    draft.compile(sources);
                } else {
                    draft.compileHere(sources);
                }
            });
            return sources;
        } catch (PortException e) {
            throw kept.keep(e, draft.sources(), "java");
        }
    }
}
