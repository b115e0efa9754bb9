package dev.nativeports.derive;

import dev.nativeports.library.Library;
import dev.nativeports.platform.Triplet;
import dev.nativeports.probe.Prober;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A port whose copy on the machine has a header that another library includes and the compiler does not find by itself. */
record HeaderLender(KnownPort port, Library library) {
    private static final Pattern INCLUDE = Pattern.compile("#\\s*include\\s*[<\"]([\\w/.+-]+[.]h)[>\"].*");

    /** Only ports that depend on none are asked, since the probe can find those alone. */
    static Optional<HeaderLender> find(List<Objection> objections, Derivation tools, Triplet target) {
        List<String> missing = objections.stream()
                .map(objection -> INCLUDE.matcher(objection.sourceLine(tools.machine())))
                .filter(Matcher::matches)
                .map(found -> found.group(1))
                .limit(1)
                .toList();
        return missing.stream()
                .flatMap(header -> tools.knownPorts().get().stream()
                        .filter(port ->
                                port.feature() == null && port.dependencies().isEmpty())
                        .flatMap(port -> copy(port, tools.prober(), target)
                                .filter(library -> HeaderGraph.locate(header, library.includeDirs())
                                        .isPresent())
                                .map(library -> new HeaderLender(port, library))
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
