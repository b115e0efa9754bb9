package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.PortCatalog;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.PortNames;
import dev.nativeports.port.manifest.Scheme;
import dev.nativeports.port.manifest.SchemedVersion;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.Portfile;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A project's overlays and registries as one source of ports. Each file is read once, and only when it is needed. */
public final class Registries implements PortCatalog {
    private final RegistryConfiguration configuration;
    private final Overlays overlays;
    private final Function<RegistrySpec, Registry> opener;
    private final IdentityHashMap<RegistrySpec, Registry> opened = new IdentityHashMap<>();
    private final Map<String, List<VersionEntry>> entries = new HashMap<>();
    private final Map<String, List<VersionEntry>> newest = new HashMap<>();
    private final Map<String, PortRevision> loaded = new HashMap<>();
    private Predicate<RegistrySpec> refreshed = spec -> false;

    /**
     * Opens nothing yet.
     *
     * @param revisions what a lock file says of each registry, by its {@link RegistrySpec#id}
     */
    public Registries(RegistryConfiguration configuration, Map<String, String> revisions, RegistryOpener opener) {
        this.configuration = configuration;
        this.overlays = opener.overlays(configuration.overlayPorts());
        this.opener = spec -> opener.open(spec, revisions.get(spec.id()));
    }

    /** Makes one port's registry, or every registry, ask its origin for news before it is read. */
    public void refreshOnFirstUse(@Nullable String port) {
        refreshed = spec -> port == null || configuration.registryFor(port).equals(Optional.of(spec));
    }

    public Registry registry(RegistrySpec spec) {
        return opened.computeIfAbsent(spec, key -> {
            Registry registry = opener.apply(spec);
            if (refreshed.test(spec)) {
                registry.refresh();
            }
            return registry;
        });
    }

    /** The manifest that a name has now: its overlay's, or else its baseline's. */
    public Manifest current(String name) {
        return overlay(name)
                .map(PortRevision::manifest)
                .or(() -> registryOf(name).preview(name))
                .orElseGet(() -> load(name, baseline(name)).manifest());
    }

    /** The settings of the registry that serves a name. */
    public RegistrySpec specFor(String name) {
        if (!PortNames.isValid(name)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, JsonValue.quote(name) + " is not a valid port name")
                    .hint(PortNames.advice(name));
        }
        return configuration
                .registryFor(name)
                .orElseThrow(
                        () -> new PortException(ErrorKind.NO_REGISTRY, "no registry is configured for '" + name + "'")
                                .evidence("\"default-registry\" is null, and no registry's \"packages\" match the name")
                                .hint("add the name to a registry's \"packages\""));
    }

    /** Every name that an overlay or a baseline supplies, sorted. */
    public Set<String> names() {
        Set<String> names = overlays.names();
        for (RegistrySpec spec : configuration.all()) {
            registry(spec).ports().stream()
                    .filter(name -> configuration.registryFor(name).equals(Optional.of(spec)))
                    .forEach(names::add);
        }
        return names;
    }

    @Override
    public Optional<PortRevision> overlay(String name) {
        return PortNames.isValid(name) ? overlays.find(name) : Optional.empty();
    }

    @Override
    public Version baseline(String name) {
        RegistrySpec spec = specFor(name);
        Registry registry = registry(spec);
        return registry.baseline(name).orElseThrow(() -> {
            PortException failure = new PortException(
                    ErrorKind.NOT_IN_BASELINE, "there is no port '" + name + "' in " + registry.label());
            if (!spec.packages().isEmpty()) {
                failure.evidence("that registry's \"packages\" claim the name, so no other is asked");
            }
            if (!entries(name).isEmpty()) {
                return failure.evidence("it has versions of the port, but none in its baseline")
                        .hint("use a baseline that has the port, or pin a version with \"overrides\"");
            }
            Set<String> known = overlays.names();
            List.copyOf(opened.values()).forEach(open -> known.addAll(open.ports()));
            known.remove(name);
            Nearest.hint(name, known, "'").ifPresent(failure::hint);
            return failure.hint(Hint.goal("search"), " lists the ports, and ", Hint.goal("new"), " writes one");
        });
    }

    @Override
    public SchemedVersion minimum(String name, Version minimum) {
        return entry(name, minimum)
                .map(VersionEntry::schemed)
                .or(() -> oldestAtLeast(name, minimum))
                .orElseThrow(() -> unlisted(name, minimum)
                        .hint("\"version>=\" must name a listed version exactly, with its #port-version"));
    }

    @Override
    public PortRevision load(String name, Version version) {
        return loaded.computeIfAbsent(name + "@" + version, key -> {
            VersionEntry entry = entry(name, version)
                    .orElseThrow(() -> unlisted(name, version).hint("choose one that is listed"));
            PortRevision revision = registryOf(name).load(name, entry);
            entry.check(name, revision.manifest(), revision.origin().label());
            return revision;
        });
    }

    /** Every version of a port, in the order of the registry's file. */
    public List<VersionEntry> listed(String name) {
        return entries(name);
    }

    /** Why the registry has withdrawn a version; empty if it has not, or does not list it. */
    public Optional<String> withdrawal(String name, Version version) {
        return known(name, version).flatMap(entry -> registryOf(name).withdrawal(name, entry));
    }

    /** The same for a name from another project's jar, which may be an overlay's or no registry's. */
    public Optional<String> withdrawalIfServed(String name, Version version) {
        return PortNames.isValid(name)
                        && overlay(name).isEmpty()
                        && configuration.registryFor(name).isPresent()
                ? withdrawal(name, version)
                : Optional.empty();
    }

    /**
     * A port with a portfile binds whatever version of the library is found, so a minimum for it is first of all a
     * threshold, and need not be a version of the port.
     */
    private Optional<SchemedVersion> oldestAtLeast(String name, Version minimum) {
        SchemedVersion oldest = null;
        for (VersionEntry entry : entries(name)) {
            Scheme scheme = entry.schemed().scheme() == Scheme.SEMVER
                    ? Scheme.RELAXED
                    : entry.schemed().scheme();
            boolean enough = scheme != Scheme.STRING
                    && scheme.accepts(minimum.text())
                    && !entry.schemed().isBelow(new SchemedVersion(scheme, minimum));
            if (enough && (oldest == null || entry.schemed().isBelow(oldest))) {
                oldest = entry.schemed();
            }
        }
        return Optional.ofNullable(oldest).filter(found -> hasPortfile(name));
    }

    private boolean hasPortfile(String name) {
        return registryOf(name)
                .baseline(name)
                .map(version ->
                        Files.isRegularFile(load(name, version).folder().path().resolve(Portfile.FILE_NAME)))
                .orElse(false);
    }

    private Optional<VersionEntry> known(String name, Version version) {
        return VersionEntry.find(
                        newest.computeIfAbsent(name, port -> registryOf(port).newest(port)), version)
                .or(() -> VersionEntry.find(entries(name), version));
    }

    private Optional<VersionEntry> entry(String name, Version version) {
        Optional<VersionEntry> entry = known(name, version);
        return entry.isEmpty() && refresh(name) ? VersionEntry.find(entries(name), version) : entry;
    }

    /** Has a port's registry ask its origin for newer entries. True if there may now be some. */
    public boolean refresh(String name) {
        if (!registryOf(name).refresh()) {
            return false;
        }
        entries.clear();
        newest.clear();
        return true;
    }

    private Registry registryOf(String name) {
        return registry(specFor(name));
    }

    private List<VersionEntry> entries(String name) {
        return entries.computeIfAbsent(name, port -> registryOf(port).entries(port));
    }

    private PortException unlisted(String name, Version version) {
        List<String> listed = entries(name).stream()
                .map(entry -> entry.version().toString())
                .distinct()
                .toList();
        return new PortException(
                        ErrorKind.NO_VERSION_ENTRY,
                        registryOf(name).label() + " has no version " + version + " of " + name)
                .evidence(
                        listed.isEmpty()
                                ? "it lists none"
                                : "it lists " + String.join(", ", listed.subList(0, Math.min(20, listed.size())))
                                        + (listed.size() > 20 ? " and " + (listed.size() - 20) + " more" : ""));
    }
}
