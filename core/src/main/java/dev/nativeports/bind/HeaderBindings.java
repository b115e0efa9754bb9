package dev.nativeports.bind;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.api.UnmatchedEntries;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.JniGenerator;
import dev.nativeports.bind.compile.JniLinker;
import dev.nativeports.bind.emit.BindingsWriter;
import dev.nativeports.bind.emit.Generated;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.process.Background;
import dev.nativeports.process.Commands;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.Jdk;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import nativeports.runtime.internal.Descriptor;
import nativeports.runtime.internal.IndexedLayout;
import nativeports.runtime.internal.Layout;

/** Makes a port's bindings from its headers alone. */
final class HeaderBindings {
    private static final String GLUE = "glue.c";
    private static final String IMPORTS = "imports.c";
    private static final String JNI = "jni.cpp";

    /** What the JNI library is made of. */
    static final List<String> SOURCES = List.of(JNI, GLUE, IMPORTS);

    /** A definition that makes callbacks plain C on every processor. */
    private static final String NO_ASSEMBLY = "NATIVEPORTS_NO_ASSEMBLY";

    private final BindingsDraft draft;

    HeaderBindings(BindingsDraft draft) {
        this.draft = draft;
    }

    /** An inline function or a macro may use a symbol that no linked library has. It is then left out, and all is made again. */
    BindingsSummary build() throws IOException {
        List<Set<String>> unlinkable = draft.each(index -> new HashSet<>());
        while (true) {
            int known = unlinkable.stream().mapToInt(Set::size).sum();
            try {
                return build(unlinkable);
            } catch (PortException e) {
                if (unlinkable.stream().mapToInt(Set::size).sum() == known) {
                    throw e;
                }
                Trees.delete(draft.sources());
                Trees.delete(draft.classes());
            }
        }
    }

    /** If a target does not link, the names that it lacks are added to its set. */
    private BindingsSummary build(List<Set<String>> unlinkable) throws IOException {
        List<BindingsDraft.Part> parts = draft.parts();
        List<InterfaceAnalysis> analyses =
                draft.each(index -> analyse(parts.get(index), Set.copyOf(unlinkable.get(index))));
        BindingsWriter writer = new BindingsWriter(draft.port(), draft.names());
        List<Set<Long>> unsigned = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            BindJob job = parts.get(i).job();
            unsigned.add(new TreeSet<>(analyses.get(i)
                    .measurements()
                    .topBitValues(analyses.get(i).api())
                    .keySet()));
            job.dependencies()
                    .forEach(dependency -> unsigned.get(unsigned.size() - 1).addAll(dependency.unsigned()));
            writer.add(analyses.get(i), job.triplet(), hasAssembler(parts.get(i)), unsigned.get(i));
        }
        Generated generated = writer.write();
        for (int i = 0; i < parts.size(); i++) {
            requireFunctions(
                    parts.get(i).job(), analyses.get(i), generated.platforms().get(i));
        }
        CompletableFuture<?> glue = Background.start(() -> draft.each(
                index -> compileGlue(parts.get(index), generated.platforms().get(index))));
        try {
            List<Path> sources = new ArrayList<>();
            for (Map.Entry<String, String> file : generated.api().entrySet()) {
                sources.add(draft.source(file.getKey()));
                Trees.write(draft.source(file.getKey()), file.getValue());
            }
            sources.add(draft.source("Jni"));
            Trees.write(draft.source("Jni"), generated.jni());
            draft.compile(sources);
            draft.each(
                    index -> Io.get("write the JNI of " + draft.port(), () -> compileJni(parts.get(index), generated)));
            Background.join(glue);
        } finally {
            Background.settle(glue);
        }
        return new BindingsSummary(
                generated.build(),
                draft.each(index -> new BindingsSummary.ForTarget(
                        link(parts.get(index), analyses.get(index), unlinkable.get(index)),
                        generated.platforms().get(index).functions(),
                        generated.platforms().get(index).destructors(),
                        analyses.get(index).api().skipped(),
                        unmatched(parts.get(index), analyses.get(index)),
                        analyses.get(index).catalog().exported(),
                        List.copyOf(unsigned.get(index)))));
    }

    private static String link(BindingsDraft.Part part, InterfaceAnalysis analysis, Set<String> unlinkable) {
        JniLinker linker = new JniLinker(part.workspace(), part.job().port());
        try {
            return linker.link(SOURCES, analysis.scope().hasWeakExports());
        } catch (PortException e) {
            Map<String, String> names = analysis.scope().foreignSymbols();
            linker.undefinedAmong(names.keySet())
                    .forEach(symbol -> unlinkable.add(Objects.requireNonNull(names.get(symbol))));
            throw e;
        }
    }

    private InterfaceAnalysis analyse(BindingsDraft.Part part, Set<String> unlinkable) {
        BindJob job = part.job();
        // No file forces this, but the names that a type has for such a triplet are released.
        boolean foldCase = !draft.forTargets() && !job.triplet().isLinux();
        InterfaceAnalysis.ClassNaming naming =
                new InterfaceAnalysis.ClassNaming(draft.names().className(draft.port()), job.importedTypes(), foldCase);
        InterfaceAnalysis analysis =
                InterfaceAnalysis.of(job.port(), job.spec(), job.headers(), part.workspace(), naming, unlinkable);
        part.workspace().notes().add(analysis.scope().unit().files().stream());
        return analysis;
    }

    private static List<Bindings.Unmatched> unmatched(BindingsDraft.Part part, InterfaceAnalysis analysis) {
        return new UnmatchedEntries(analysis, part.job().spec()).find(file -> {
            // The preprocessor also names what is no file, such as <built-in>.
            Path header =
                    file.startsWith("<") ? null : part.workspace().folder().resolve(file);
            return header != null && Files.isRegularFile(header)
                    ? Io.get("read " + header, () -> Files.readString(header, StandardCharsets.ISO_8859_1))
                    : "";
        });
    }

    private static boolean hasAssembler(BindingsDraft.Part part) {
        return part.workspace().lines().toolchain().takesAssembly()
                && List.of("x64", "arm64").contains(part.job().triplet().architecture())
                && !part.job().definitions().contains(NO_ASSEMBLY);
    }

    private Commands.Result compileGlue(BindingsDraft.Part part, Generated.Platform generated) {
        String folder = Descriptor.folder(
                draft.names().key(draft.port()), part.job().triplet().jarPlatform());
        Io.run("write the layout of " + draft.port(), () -> {
            byte[] layout = generated.layout().getBytes(StandardCharsets.UTF_8);
            Trees.write(draft.classes().resolve(folder + Layout.FILE), layout);
            Trees.write(
                    draft.classes().resolve(folder + IndexedLayout.FILE),
                    IndexedLayout.index(layout, generated.indexed()));
        });
        CompilerWorkspace workspace = part.workspace();
        workspace.write(GLUE, generated.glue());
        workspace.write(IMPORTS, generated.imports());
        String purpose = "compile the C glue of " + draft.port();
        workspace.check(workspace.with(List.of(), List.of()).lines().compileC(IMPORTS, false), purpose);
        return workspace.check(workspace.lines().compileC(GLUE, true), purpose);
    }

    private Commands.Result compileJni(BindingsDraft.Part part, Generated generated) throws IOException {
        Path folder = part.workspace().folder();
        CompilerWorkspace cxx = part.workspace()
                .with(List.of(folder), List.of(), part.job().flags().forScalars());
        String purpose = "compile the JNI of " + draft.port();
        Jdk.writeJniHeaders(cxx.commands().machine(), folder, purpose);

        String natives = draft.names().packageName(draft.port()) + ".Jni";
        new JniGenerator(cxx).generateMethods(JNI, draft.classes(), natives, generated.header());
        return cxx.check(cxx.lines().compilePlainCxx(JNI), purpose);
    }

    /** Headers of which the library exports nothing are not its headers. */
    private static void requireFunctions(BindJob job, InterfaceAnalysis analysis, Generated.Platform generated) {
        if (generated.functions() == 0) {
            InstalledPort port = job.port();
            throw new PortException(ErrorKind.BINDINGS_FAILED, "no function of " + port.name() + " could be bound")
                    .evidence("headers: " + String.join(", ", job.headers().names()))
                    .evidence(port.library().libraries().stream()
                            .map(file -> "library: " + file.link())
                            .toList())
                    .evidence(analysis.api().skipped().stream()
                            .limit(5)
                            .map(each -> each.name() + ": " + each.reason())
                            .toList())
                    .hint("check bindings.headers in the portfile; C++ headers go in bindings.cppHeaders");
        }
    }
}
