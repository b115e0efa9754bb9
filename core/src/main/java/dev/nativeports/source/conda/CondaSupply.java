package dev.nativeports.source.conda;

import dev.nativeports.format.purl.PackageUrl;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.Obstacle;
import dev.nativeports.source.Supply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The files of some pinned conda packages. */
final class CondaSupply implements Supply {
    private final CondaClient client;
    private final Triplet target;
    private final Map<Download, String> specs = new LinkedHashMap<>();

    CondaSupply(CondaClient client, String platform, List<CondaPackage> packages) {
        this.client = client;
        this.target = Triplet.parse(platform);
        for (CondaPackage pinned : packages) {
            String[] parts = pinned.spec().split("=", -1);
            PackageUrl purl = PackageUrl.of("conda", "", parts[0], parts[1])
                    .with("build", parts[2])
                    .with("channel", CondaClient.CHANNEL);
            String hash = "sha256:" + pinned.sha256().toLowerCase(Locale.ROOT);
            specs.put(new Download(String.join("-", parts), purl.locked(), hash), pinned.spec());
        }
    }

    @Override
    public Optional<List<Download>> known() {
        return Optional.of(List.copyOf(specs.keySet()));
    }

    @Override
    public Optional<Obstacle> missingClient() {
        return client.program().isPresent() ? Optional.empty() : Optional.of(CondaClient.MISSING);
    }

    @Override
    public List<Path> fetch(List<Download> wanted, Path scratch) throws IOException {
        return client.download(
                wanted.stream()
                        .map(download -> Objects.requireNonNull(specs.get(download)))
                        .toList(),
                target,
                scratch);
    }
}
