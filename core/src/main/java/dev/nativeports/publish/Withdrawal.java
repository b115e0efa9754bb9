package dev.nativeports.publish;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.port.manifest.PortNames;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.registry.IndexFiles;
import dev.nativeports.registry.VersionEntry;
import dev.nativeports.store.Trees;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Marks recorded versions as withdrawn. Their files stay, since an override may still name them. */
public final class Withdrawal {
    private final RegistryFolder registry;
    private final List<Named> versions;
    private final String reason;
    private final Log log;

    private record Named(String port, Version version) {}

    /** Fails unless {@code versions}, such as {@code zlib@1.3,zlib@1.3#1}, are all recorded. */
    public Withdrawal(RegistryFolder registry, @Nullable String versions, @Nullable String reason, Log log) {
        if (versions == null || versions.isBlank() || reason == null || reason.isBlank()) {
            throw refusal("a withdrawal needs both a version and a reason")
                    .hint(
                            "pass ",
                            Hint.option("withdraw", "NAME@VERSION"),
                            " and ",
                            Hint.option("reason", "\"what is wrong with it\""));
        }
        this.registry = registry;
        this.reason = reason.strip();
        this.log = log;
        this.versions = Stream.of(versions.split(",")).map(this::recorded).toList();
    }

    /** The ports concerned whose folders hold a version that is not recorded yet, such as the fix. */
    public List<String> unrecorded() {
        return versions.stream()
                .map(Named::port)
                .distinct()
                .filter(registry.ports()::contains)
                .filter(port -> VersionEntry.find(
                                registry.index().entries(port),
                                registry.manifest(port).portVersion().version())
                        .isEmpty())
                .toList();
    }

    public void write() {
        IndexFiles index = registry.index();
        Io.run("write the registry's index", () -> {
            for (Named named : versions) {
                List<VersionEntry> entries = index.entries(named.port());
                entries.replaceAll(
                        entry -> entry.version().equals(named.version()) ? entry.withdrawnFor(reason) : entry);
                Trees.write(index.versionFile(named.port()), IndexFiles.versionText(entries));
                log.info("withdrew " + named.port() + " " + named.version() + ": " + reason);
            }
            Map<String, Map<String, Version>> baselines = index.baselines();
            Map<String, Version> baseline = baselines.getOrDefault(IndexFiles.DEFAULT_BASELINE, Map.of());
            versions.stream()
                    .map(Named::port)
                    .distinct()
                    .filter(baseline::containsKey)
                    .forEach(port -> baseline.computeIfPresent(port, this::inPlaceOf));
            Trees.write(index.baselineFile(), IndexFiles.baselineText(baselines));
        });
    }

    private Version inPlaceOf(String port, Version current) {
        Optional<Version> usable = VersionEntry.usable(registry.index().entries(port), current);
        if (usable.isEmpty()) {
            log.warn("every version of " + port + " is withdrawn, so each project that uses it needs an override");
        } else {
            log.info("the baseline has " + port + " " + usable.get());
        }
        return usable.orElse(current);
    }

    private Named recorded(String text) {
        String[] parts = text.strip().split("@", 2);
        Optional<Version> version =
                parts.length == 2 && PortNames.isValid(parts[0]) ? Version.parse(parts[1]) : Optional.empty();
        if (version.isEmpty()) {
            throw refusal("cannot read the version to withdraw, '" + text.strip() + "'")
                    .hint("write name@version or name@version#port-version");
        }
        List<VersionEntry> entries = registry.index().entries(parts[0]);
        if (entries.isEmpty()) {
            throw refusal("the registry has no version of " + parts[0])
                    .hint(Nearest.hint(parts[0], registry.index().ports()).orElse("check the name"));
        }
        if (VersionEntry.find(entries, version.get()).isEmpty()) {
            throw refusal("the registry has no version " + version.get() + " of " + parts[0])
                    .hint("choose from "
                            + entries.stream()
                                    .map(entry -> entry.version().toString())
                                    .collect(Collectors.joining(", ")));
        }
        return new Named(parts[0], version.get());
    }

    private static PortException refusal(String what) {
        return new PortException(ErrorKind.INVALID_REQUEST, what);
    }
}
