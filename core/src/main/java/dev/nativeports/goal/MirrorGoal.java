package dev.nativeports.goal;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.lock.LockedResolution;
import dev.nativeports.net.Download;
import dev.nativeports.net.Mirror;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.secret.Urls;
import dev.nativeports.select.LibraryNeedReader;
import dev.nativeports.source.FallbackOffer;
import dev.nativeports.source.Installer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The {@code mirror} goal: fills a Maven repository with everything that the lock file needs, for builds that can reach nothing else.
 */
public final class MirrorGoal {

    private final Mirror mirror;
    private final LockedResolution resolution;
    private final LibraryNeedReader needs;
    private final List<Triplet> targets;
    private final Installer installer;
    private final Consents consents;
    private final Function<Set<Triplet>, List<Download>> toolchain;
    private final Log log;

    /**
     * @param targets the platforms that must be served; the lock file's others may go without
     * @param toolchain copies the compiler, Microsoft's run-time library and micromamba, if the build may fetch them.
     *     It is given the targets on which C++ is bound.
     */
    public MirrorGoal(
            Mirror mirror,
            LockedResolution resolution,
            LibraryNeedReader needs,
            List<Triplet> targets,
            Installer installer,
            Consents consents,
            Function<Set<Triplet>, List<Download>> toolchain,
            Log log) {
        this.mirror = mirror;
        this.resolution = resolution;
        this.needs = needs;
        this.targets = targets;
        this.installer = installer;
        this.consents = consents;
        this.toolchain = toolchain;
        this.log = log;
    }

    /** What the user has agreed to, of all that a licence may ask before its library is passed on. */
    public record Consents(List<String> acceptLicenses, List<String> bundle) {

        /** The options that are still needed to copy a port's library. */
        List<Hint> missing(LibraryNeed need) {
            List<Hint> options = new ArrayList<>();
            Portfile.Eula eula = need.portfile().eula();
            if (eula != null && !acceptLicenses.contains(eula.id())) {
                options.add(Hint.option("acceptLicenses", eula.id()));
            }
            if ((eula != null || !need.portfile().redistributable()) && !bundle.contains(need.name())) {
                options.add(Hint.option("bundle", need.name()));
            }
            return options;
        }
    }

    public void run() {
        List<PortGraph> graphs = resolution.mirrorRegistries(mirror);
        Map<String, Optional<Set<Download>>> attempts = new HashMap<>();
        Set<String> withheld = new TreeSet<>();
        Map<String, Set<String>> lacking = new TreeMap<>();
        Set<Triplet> withCpp = new LinkedHashSet<>();
        for (ResolvedPort port :
                graphs.stream().flatMap(graph -> graph.ports().stream()).toList()) {
            if (port.unsupported() != null || !port.port().hasPortfile()) {
                continue;
            }
            LibraryNeed need = needs.read(port);
            if (need.bindsCpp()) {
                withCpp.add(need.triplet());
            }
            List<FallbackOffer> offers = offers(need);
            if (offers.isEmpty()) {
                continue;
            }
            List<Hint> options = consents.missing(need);
            if (!options.isEmpty()) {
                withheld.add(log.spell(
                        port.name() + " is not copied, because of its licence. If you may copy it, pass ",
                        Message.join(" ", options)));
            } else if (!copyAll(need, offers, attempts) && !port.optional()) {
                targets.stream()
                        .filter(need.triplet()::runsOn)
                        .forEach(target -> lacking.computeIfAbsent(target.name(), name -> new TreeSet<>())
                                .add(port.name()));
            }
        }
        withheld.forEach(log::warn);
        if (!lacking.isEmpty()) {
            throw new PortException(
                            ErrorKind.DOWNLOAD_FAILED,
                            lacking.entrySet().stream()
                                    .map(target -> "no fallback of " + String.join(", ", target.getValue())
                                            + " could be copied for " + target.getKey())
                                    .collect(Collectors.joining("; ")))
                    .hint(
                            "see the warnings above; a port that the other machine has already needs only ",
                            Hint.field("sources", "system"));
        }
        Set<Download> copied = new HashSet<>(toolchain.apply(withCpp));
        attempts.values().forEach(files -> files.ifPresent(copied::addAll));
        log.info(Urls.redacted(mirror.repository()) + " has " + copied.size()
                + " packages and archives for this project");
    }

    /** Whatever stops an offer on this machine, such as a missing compiler, may not on the other. */
    private List<FallbackOffer> offers(LibraryNeed need) {

        // A request's own sources hold on every platform of the lock file, and not only on this build's.
        List<SourceKind> requested = needs.requestsFor(need.name()).stream()
                .flatMap(request -> request.sources().stream())
                .distinct()
                .toList();
        return (requested.isEmpty() ? need.sources() : requested)
                .stream()
                        .filter(source -> !source.isSystem())
                        .flatMap(source ->
                                installer.offers(need, source, need.triplet().linkage(), Map.of()).stream())
                        .filter(offer -> offer.version() == null || need.range().contains(offer.version()))
                        .toList();
    }

    /** Says whether any offer is in the mirror. One that is among the {@code attempts} is not tried again. */
    private boolean copyAll(
            LibraryNeed need, List<FallbackOffer> offers, Map<String, Optional<Set<Download>>> attempts) {
        boolean any = false;
        for (FallbackOffer offer : offers) {
            String name = need.name() + " " + offer.label()
                    + (needs.isPlatformNeutral(offer.source()) ? "" : " for " + need.triplet());
            any |= attempts.computeIfAbsent(name, key -> copy(need, offer, name))
                    .isPresent();
        }
        return any;
    }

    /** The files that were copied; absent after a failure. */
    private Optional<Set<Download>> copy(LibraryNeed need, FallbackOffer offer, String name) {
        try {
            Set<Download> files = Set.copyOf(installer.copy(need, offer, mirror));
            log.info("copied " + name);
            return Optional.of(files);
        } catch (PortException e) {
            log.warn(log.spell("could not copy " + name + ": ", e.message()));
            return Optional.empty();
        }
    }
}
