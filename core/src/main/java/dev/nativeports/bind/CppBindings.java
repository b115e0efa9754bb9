package dev.nativeports.bind;

import dev.nativeports.api.PortException;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.compile.KeptFiles;
import dev.nativeports.bind.cpp.emit.JavaFiles;
import dev.nativeports.bind.cpp.emit.NativeMethods;
import dev.nativeports.bind.cpp.plan.Plan;
import dev.nativeports.bind.emit.Generated;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes a port's classes from its C++ headers. If it has C bindings too, they are there already and share the JNI library. */
final class CppBindings {
    private final BindingsDraft draft;
    private final Optional<BindingsSummary> ofC;
    private final KeptFiles kept;

    /** {@code logs} is where the generated files that a failure names are kept. */
    CppBindings(BindingsDraft draft, Optional<BindingsSummary> ofC, Path logs) {
        this.draft = draft;
        this.ofC = ofC;
        this.kept = KeptFiles.in(logs, draft.port());
    }

    BindingsSummary build() throws IOException {
        String portPackage = draft.names().packageName(draft.port());
        List<CppTarget> targets = draft.each(index ->
                keeping(index, () -> new CppTarget(draft, draft.parts().get(index))));
        NativeMethods natives = new NativeMethods(
                draft.port(),
                portPackage,
                targets.stream()
                        .flatMap(target -> target.survivors().plan().shapes().stream())
                        .toList());
        List<String> others = ofC.isPresent() ? HeaderBindings.SOURCES : List.of();
        List<String> libraries =
                draft.each(index -> keeping(index, () -> targets.get(index).build(natives, others)));

        JavaFiles writer = new JavaFiles(
                draft.port(),
                portPackage,
                targets.stream().map(CppTarget::survivors).toList());
        Map<String, String> files = new TreeMap<>(writer.write());
        files.put(portPackage + "." + Plan.LAYER, natives.java(writer.functions()));
        String build = ofC.map(BindingsSummary::build)
                .orElseGet(() -> Hashes.sha256(files.toString()).substring(0, Generated.BUILD_DIGITS));
        List<Path> sources = new ArrayList<>(ofC.isPresent() ? List.of() : List.of(draft.writeLoader(build)));
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path source = draft.sources().resolve(file.getKey().replace('.', '/') + ".java");
            Trees.write(source, file.getValue());
            sources.add(source);
        }
        try {
            draft.compile(sources);
        } catch (PortException e) {
            throw kept.keep(e, draft.sources(), "java");
        }
        return new BindingsSummary(
                build,
                draft.each(index -> summary(
                        targets.get(index),
                        libraries.get(index),
                        ofC.map(c -> c.targets().get(index)))));
    }

    private <T> T keeping(int index, Supplier<T> step) {
        try {
            return step.get();
        } catch (PortException e) {
            BindingsDraft.Part part = draft.parts().get(index);
            throw kept.keep(e, part.workspace().folder(), part.job().triplet().jarPlatform());
        }
    }

    private static BindingsSummary.ForTarget summary(
            CppTarget target, String library, Optional<BindingsSummary.ForTarget> ofC) {
        BindingsSummary.ForTarget c = ofC.orElse(
                new BindingsSummary.ForTarget(library, 0, Map.of(), List.of(), List.of(), Map.of(), List.of()));
        Map<String, String> types = new TreeMap<>(c.types());
        types.putAll(target.shared());
        // An entry of skip may be for either language.
        List<Bindings.Unmatched> unmatched = Stream.concat(
                        c.unmatched().stream()
                                .filter(each -> !each.list().equals("skip") || !target.usesSkip(each.entry())),
                        target.unmatched()
                                .filter(each -> ofC.isEmpty() || !each.list().equals("skip")))
                .toList();
        return new BindingsSummary.ForTarget(
                library,
                c.functions() + target.survivors().functions(),
                c.destructors(),
                Stream.of(c.skipped().stream(), target.survivors().skipped().stream(), target.unusedTemplates())
                        .flatMap(each -> each)
                        .toList(),
                unmatched,
                types,
                c.unsigned());
    }
}
