package dev.nativeports.goal;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.diagnostic.Urls;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.lock.LockedResolution;
import dev.nativeports.net.Download;
import dev.nativeports.net.Mirror;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.select.Needs;
import dev.nativeports.source.Installer;
import dev.nativeports.source.Offer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Fills a Maven repository with everything that the lock file needs, for builds that can reach nothing else. */
public final class MirrorGoal {
    private final Context context;
    private final Installer installer;
    private final Mirror mirror;
    private final Map<String, Boolean> attempts = new HashMap<>();
    private final Set<Download> copied = new HashSet<>();

    public MirrorGoal(Context context) {
        String repository = context.settings().mirror();
        if (repository == null) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "no repository to copy into is named")
                    .hint("pass -Dnativeports.mirror=id::url, such as gap::file:///media/disk/maven");
        }
        this.context = context;
        this.mirror = new Mirror(context.transport(), repository);
        this.installer = new Installer(context.services(), context.transport(), context.settings()).upstream();
    }

    public void run() {
        List<PortGraph> graphs = new LockedResolution(context.settings(), context.services(), context.transport())
                .mirrorRegistries(mirror.repository());
        Set<String> withheld = new TreeSet<>();
        Set<String> lacking = new TreeSet<>();
        for (Port port :
                graphs.stream().flatMap(graph -> graph.ports().stream()).toList()) {
            if (port.unsupported() != null || !Needs.hasPortfile(port)) {
                continue;
            }
            LibraryNeed need = Needs.of(port, context);
            List<Offer> offers = offers(need);
            if (offers.isEmpty()) {
                continue;
            }
            List<String> consents = missingConsents(need);
            if (!consents.isEmpty()) {
                withheld.add(port.name() + " is not copied, because of its licence. If you may copy it, pass "
                        + String.join(" ", consents));
            } else if (!copyAll(need, offers)
                    && !port.optional()
                    && port.triplet().runsOn(context.settings().triplet())) {
                lacking.add(port.name());
            }
        }
        withheld.forEach(context.log()::warn);
        if (!lacking.isEmpty()) {
            throw new PortException(
                            ErrorKind.DOWNLOAD_FAILED,
                            "no fallback of " + String.join(", ", lacking) + " could be copied for "
                                    + context.settings().triplet())
                    .hint(
                            "see the warnings above; a port that the other machine has already needs only <sources>system</sources>");
        }
        context.log()
                .info(Urls.redacted(mirror.repository()) + " has " + copied.size()
                        + " packages and archives for this project");
    }

    /** Whatever stops an offer on this machine, such as a missing compiler, may not on the other. */
    private List<Offer> offers(LibraryNeed need) {
        String minimum = need.minimum();
        // A request's own sources hold on every platform of the lock file, and not only on this build's.
        List<SourceKind> requested = context.settings().requests().stream()
                .filter(request -> request.name().equals(need.name()))
                .flatMap(request -> request.sources().stream())
                .distinct()
                .toList();
        return (requested.isEmpty() ? need.sources() : requested)
                .stream()
                        .flatMap(source ->
                                installer.offers(need, source, need.triplet().linkage(), Map.of()).stream())
                        .filter(offer -> offer.index() >= 0)
                        .filter(offer -> minimum == null
                                || offer.version() == null
                                || LibraryVersions.atLeast(offer.version(), minimum))
                        .toList();
    }

    private List<String> missingConsents(LibraryNeed need) {
        List<String> consents = new ArrayList<>();
        Portfile.Eula eula = need.portfile().eula();
        if (eula != null && !context.settings().acceptLicenses().contains(eula.id())) {
            consents.add("-Dnativeports.acceptLicenses=" + eula.id());
        }
        if ((eula != null || !need.portfile().redistributable())
                && !context.settings().bundle().contains(need.name())) {
            consents.add("-Dnativeports.bundle=" + need.name());
        }
        return consents;
    }

    /** Says whether any offer is in the mirror. */
    private boolean copyAll(LibraryNeed need, List<Offer> offers) {
        boolean any = false;
        for (Offer offer : offers) {
            // Source code is the same for every platform.
            String name = need.name() + " " + offer.label()
                    + (offer.source() == SourceKind.BUILD ? "" : " for " + need.triplet());
            any |= attempts.computeIfAbsent(name, key -> copy(need, offer, name));
        }
        return any;
    }

    private boolean copy(LibraryNeed need, Offer offer, String name) {
        try {
            copied.addAll(installer.copy(need, offer, mirror));
            context.log().info("copied " + name);
            return true;
        } catch (PortException e) {
            context.log().warn("could not copy " + name + ": " + e.getMessage());
            return false;
        }
    }
}
