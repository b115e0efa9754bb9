package dev.nativeports.source.apt;

import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.source.apt.SelectionCache.Provisional;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks apt which files a request needs. The answer is final only if every repository could be read. */
final class AptSelector implements AutoCloseable {
    private final AptAccess access;
    private final List<String> names;
    private final String architecture;
    private final boolean sourcePackage;

    /** The versions that the lock file has, by package. */
    private final Map<String, String> locked;

    private final Log log;

    /** The versions of a source package that fresh lists name and the repository does not have. */
    private final List<String> absent = new ArrayList<>();

    private @Nullable AptClient client;
    private boolean ownLists;
    private boolean askedOwnLists;
    private boolean replaced;

    AptSelector(AptAccess access, List<String> names, String architecture, Map<String, String> locked, Log log) {
        this.access = access;
        this.names = names;
        this.sourcePackage = architecture.equals(AptFetcher.SOURCE);
        this.architecture = sourcePackage ? access.hostArchitecture() : architecture;
        this.locked = locked;
        this.ownLists = !architecture.equals(access.hostArchitecture());
        this.log = log;
    }

    /** Keeps a final selection in the cache, and returns one that is not. */
    Optional<Provisional> selectInto(SelectionCache cache) throws IOException {
        ownLists = ownLists || !access.systemListsCoverEachRepository();
        Optional<AptSelection> asLocked = asLocked();
        if (asLocked.isPresent()) {
            cache.keep(asLocked.get());
            return Optional.empty();
        }
        AptClient apt = client();
        askedOwnLists = apt.isUpdated();
        AptSelection selection;
        try {
            selection = sourcePackage
                    ? AptSelection.ofSource(apt, names.get(0), absent.isEmpty() ? null : served().get(0))
                    : AptSelection.ofBinaries(apt, names, Map.of());
        } catch (PortException e) {
            return Optional.of(cache.findProvisional()
                    .filter(earlier -> !apt.updateFaults().isEmpty())
                    .orElseThrow(() -> e));
        }
        Optional<Provisional> provisional = doubt(apt).map(reason -> new Provisional(selection, reason));
        provisional.ifPresentOrElse(cache::keep, () -> cache.keep(selection));
        return provisional;
    }

    /** A distribution keeps few old versions. The library's own version is judged apart from this. */
    private Optional<AptSelection> asLocked() throws IOException {
        if (locked.isEmpty()) {
            return Optional.empty();
        }
        AptClient apt = client();
        askedOwnLists = apt.isUpdated();
        try {
            return Optional.of(AptSelection.ofBinaries(apt, names, locked));
        } catch (PortException e) {
            if (!ownLists) {
                ownLists = true;
                return asLocked();
            }
            log.warn("apt no longer has " + locked + ", which the lock file names, so its current packages are tried");
            return Optional.empty();
        }
    }

    private Optional<String> doubt(AptClient apt) throws IOException {
        if (!absent.isEmpty()) {
            return Optional.of("apt lists " + names.get(0) + " " + absent.get(0)
                    + ", but the repository lacks its files; taking " + served().get(0));
        }
        List<String> faults = sourcePackage ? faultsOfSources(apt) : apt.updateFaults();
        return faults.isEmpty()
                ? Optional.empty()
                : Optional.of("apt could not read every repository:\n  " + String.join("\n  ", faults));
    }

    /** Each binary repository is asked for its sources. One that serves its binaries and has no sources is not at fault. */
    private List<String> faultsOfSources(AptClient apt) throws IOException {
        if (apt.updateFaults().isEmpty() || !apt.lacksOnlySourceLists()) {
            return apt.updateFaults();
        }
        try (AptClient binaries = access.newClient(architecture, false)) {
            binaries.update();
            return binaries.updateFaults();
        }
    }

    /** Turns to fresh lists, and says whether asking again could give another answer. */
    boolean startOver() {
        boolean worthIt = !askedOwnLists || replaced;
        askedOwnLists = true;
        ownLists = true;
        replaced = false;
        return worthIt;
    }

    /** A mirror's lists may be ahead of its files. The version before is then better than none, for the time being. */
    void replaceAbsent(String version) throws IOException {
        absent.add(listedAs(version));
        replaced = !served().isEmpty();
    }

    private List<String> served() throws IOException {
        return AptSelection.sourceVersions(client(), names.get(0)).stream()
                .filter(version -> !absent.contains(version))
                .toList();
    }

    /** A file's name leaves the epoch out of the version. */
    String listedAs(String version) throws IOException {
        return AptSelection.sourceVersions(client(), names.get(0)).stream()
                .filter(listed -> listed.replaceFirst("^[0-9]+:", "").equals(version))
                .findFirst()
                .orElse(version);
    }

    AptClient client() throws IOException {
        if (client == null) {
            client = access.newClient(architecture, sourcePackage);
        }
        if (ownLists && !client.isUpdated()) {
            client.update();
        }
        return client;
    }

    @Override
    public void close() throws IOException {
        if (client != null) {
            client.close();
            client = null;
        }
    }
}
