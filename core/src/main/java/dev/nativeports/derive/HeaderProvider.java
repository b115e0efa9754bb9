package dev.nativeports.derive;

import dev.nativeports.derive.draft.DraftPortfile;
import dev.nativeports.derive.headers.CompileError;
import dev.nativeports.derive.input.KnownPort;
import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.Include;
import dev.nativeports.library.Library;
import dev.nativeports.platform.Triplet;
import dev.nativeports.probe.Prober;
import dev.nativeports.process.Machine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * An installed port that provides a header which another library includes, and which is not on the compiler's search
 * path.
 */
record HeaderProvider(KnownPort port, Library library) {
    private static final Pattern C_HEADER = Pattern.compile("[\\w/.+-]+[.]h");

    /** Only ports that depend on none are asked, since the probe can find those alone. */
    static Optional<HeaderProvider> find(
            List<CompileError> errors,
            Supplier<List<KnownPort>> knownPorts,
            Prober prober,
            Machine machine,
            Triplet target) {
        List<String> missing = errors.stream()
                .flatMap(error -> Include.in(error.sourceLine(machine)))
                .map(Include::name)
                .filter(C_HEADER.asMatchPredicate())
                .limit(1)
                .toList();
        return missing.stream()
                .flatMap(header -> knownPorts.get().stream()
                        .filter(port ->
                                port.feature() == null && port.dependencies().isEmpty())
                        .flatMap(port -> copy(port, prober, target)
                                .filter(library -> HeaderFiles.locate(header, library.includeDirs())
                                        .isPresent())
                                .map(library -> new HeaderProvider(port, library))
                                .stream()))
                .findFirst();
    }

    private static Optional<Library> copy(KnownPort port, Prober prober, Triplet target) {
        return prober
                .survey(new DraftPortfile(port.name(), target).need(port.portfile(), null), Map.of())
                .candidates()
                .stream()
                .flatMap(candidate -> candidate.usable().stream())
                .findFirst();
    }
}
