package dev.nativeports.goal;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.diagnostic.Urls;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.lock.LockedResolution;
import dev.nativeports.net.Download;
import dev.nativeports.net.Mirror;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.select.NeedReader;
import dev.nativeports.source.Installer;
import dev.nativeports.source.Offer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The {@code mirror} goal: fills a Maven repository with everything that the lock file needs, for builds that can reach nothing else. */
public final class MirrorGoal {
    private final Mirror mirror;
    private final LockedResolution resolution;
    private final NeedReader needs;
    private final Installer installer;
    private final Consents consents;
    private final Log log;
    private final Map<String, Boolean> attempts = new HashMap<>();
    private final Set<Download> copied = new HashSet<>();

    MirrorGoal(
            Mirror mirror,
            LockedResolution resolution,
            NeedReader needs,
            Installer installer,
            Consents consents,
            Log log) {
        this.mirror = mirror;
        this.resolution = resolution;
        this.needs = needs;
        this.installer = installer;
        this.consents = consents;
        this.log = log;
    }

    public void run() {
        List<PortGraph> graphs = resolution.mirrorRegistries(mirror);
        Set<String> withheld = new TreeSet<>();
        Set<String> lacking = new TreeSet<>();
        for (ResolvedPort port :
                graphs.stream().flatMap(graph -> graph.ports().stream()).toList()) {
            if (port.unsupported() != null || !port.port().hasPortfile()) {
                continue;
            }
            LibraryNeed need = needs.read(port);
            List<Offer> offers = offers(need);
            if (offers.isEmpty()) {
                continue;
            }
            List<String> options = consents.missing(need);
            if (!options.isEmpty()) {
                withheld.add(port.name() + " is not copied, because of its licence. If you may copy it, pass "
                        + String.join(" ", options));
            } else if (!copyAll(need, offers)
                    && !port.optional()
                    && need.triplet().runsOn(needs.target())) {
                lacking.add(port.name());
            }
        }
        withheld.forEach(log::warn);
        if (!lacking.isEmpty()) {
            throw new PortException(
                            ErrorKind.DOWNLOAD_FAILED,
                            "no fallback of " + String.join(", ", lacking) + " could be copied for " + needs.target())
                    .hint(
                            "see the warnings above; a port that the other machine has already needs only <sources>system</sources>");
        }
        log.info(Urls.redacted(mirror.repository()) + " has " + copied.size()
                + " packages and archives for this project");
    }

    /** Whatever stops an offer on this machine, such as a missing compiler, may not on the other. */
    private List<Offer> offers(LibraryNeed need) {
        String minimum = need.minimum();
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
                        .filter(offer -> minimum == null
                                || offer.version() == null
                                || LibraryVersions.atLeast(offer.version(), minimum))
                        .toList();
    }

    /** Says whether any offer is in the mirror. */
    private boolean copyAll(LibraryNeed need, List<Offer> offers) {
        boolean any = false;
        for (Offer offer : offers) {

            String name = need.name() + " " + offer.label()
                    + (needs.sources().of(offer.source()).isPlatformNeutral() ? "" : " for " + need.triplet());
            any |= attempts.computeIfAbsent(name, key -> copy(need, offer, name));
        }
        return any;
    }

    private boolean copy(LibraryNeed need, Offer offer, String name) {
        try {
            copied.addAll(installer.copy(need, offer, mirror));
            log.info("copied " + name);
            return true;
        } catch (PortException e) {
            log.warn("could not copy " + name + ": " + e.getMessage());
            return false;
        }
    }
}
