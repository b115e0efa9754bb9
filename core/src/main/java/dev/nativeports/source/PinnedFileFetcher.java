package dev.nativeports.source;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.format.purl.PackageUrl;
import dev.nativeports.net.Download;
import dev.nativeports.net.Downloads;
import dev.nativeports.net.Transport;
import dev.nativeports.port.Port;
import dev.nativeports.secret.Urls;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Downloads one pinned file, from the first location where it has the right hash. */
public final class PinnedFileFetcher implements Fetcher {
    private final Transport transport;
    private final Log log;
    private final @Nullable String coordinates;
    private final List<URI> urls;
    private final String version;
    private final Download download;

    public PinnedFileFetcher(Transport transport, Log log, Port port, PinnedFile file) {
        this.version = Objects.requireNonNullElse(file.version(), port.version().text());
        this.transport = transport;
        this.log = log;
        this.coordinates = file.coordinates();
        this.urls = file.urls().stream().map(URI::create).toList();
        String hash = (file.sha512() != null ? "sha512:" + file.sha512() : "sha256:" + file.sha256())
                .toLowerCase(Locale.ROOT);
        if (coordinates != null) {
            String[] parts = coordinates.split(":", -1);
            String last = parts[parts.length - 1];
            String extension = parts.length > 3 ? parts[2] : "jar";
            String classifier = parts.length > 4 ? parts[3] : "";
            String name = parts[1] + "-" + last + (classifier.isEmpty() ? "" : "-" + classifier) + "." + extension;
            PackageUrl purl = PackageUrl.of("maven", parts[0], parts[1], last)
                    .with("classifier", classifier)
                    .with("type", extension);
            this.download = new Download(name, purl.locked(), hash);
        } else {
            String name = urls.get(0).getPath().replaceFirst("(?s).*/", "");
            PackageUrl purl = PackageUrl.of("generic", "", port.name(), version).with("checksum", hash);
            this.download = new Download(name.isEmpty() ? port.name() : name, purl.locked(), hash);
        }
    }

    public String version() {
        return version;
    }

    public String label() {
        return coordinates != null ? coordinates : Urls.redacted(urls.get(0));
    }

    @Override
    public Optional<List<Download>> known() {
        return Optional.of(List.of(download));
    }

    @Override
    public boolean mayWorkOffline() {
        return coordinates != null
                || urls.stream().anyMatch(url -> url.getScheme().equals("file"));
    }

    @Override
    public List<Path> fetch(List<Download> wanted, Path scratch) {
        Map<String, Supplier<Path>> places = new LinkedHashMap<>();
        String artifact = coordinates;
        if (artifact != null) {
            places.put(artifact, () -> transport.artifact(artifact));
        }
        Path target = scratch.resolve("download");
        urls.forEach(url -> places.put(url.toString(), () -> {
            transport.download(url, target);
            return target;
        }));
        List<PortException> failures = new ArrayList<>();
        for (Map.Entry<String, Supplier<Path>> place : places.entrySet()) {
            String shown = Urls.redacted(place.getKey());
            try {
                log.progress("downloading " + shown);
                Path file = place.getValue().get();
                Downloads.verify(download, file, shown);
                failures.forEach(failure -> log.warn(log.spell(failure.summary(), "; took " + shown)));
                return List.of(file);
            } catch (PortException e) {
                if (e.kind() == ErrorKind.IO || places.size() == 1) {
                    throw e;
                }
                failures.add(e);
            }
        }
        throw combined(download, failures);
    }

    /** One error for a file that none of its places gave. */
    public static PortException combined(Download download, List<PortException> failures) {
        boolean mismatch = failures.stream().anyMatch(failure -> failure.kind() == ErrorKind.HASH_MISMATCH);
        PortException all = new PortException(
                mismatch ? ErrorKind.HASH_MISMATCH : failures.get(0).kind(),
                "could not get " + download.name() + " from any of its places");
        for (PortException failure : failures) {
            all.evidence(failure.summary());
            failure.details().forEach(line -> all.evidence("  ", line));
        }
        failures.stream()
                .flatMap(failure -> failure.hints().stream())
                .distinct()
                .forEach(all::hint);
        return all;
    }
}
