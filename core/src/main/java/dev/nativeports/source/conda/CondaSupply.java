package dev.nativeports.source.conda;

import dev.nativeports.net.Download;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.Obstacle;
import dev.nativeports.source.Supply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The files of some pinned conda packages. */
record CondaSupply(CondaClient client, Triplet target, Map<Download, String> specs) implements Supply {
    static CondaSupply of(CondaClient client, String platform, List<CondaPackage> packages) {
        Map<Download, String> specs = new LinkedHashMap<>();
        packages.forEach(pinned -> specs.put(pinned.download(), pinned.spec()));
        return new CondaSupply(client, Triplet.parse(platform), specs);
    }

    @Override
    public Optional<List<Download>> known() {
        return Optional.of(List.copyOf(specs.keySet()));
    }

    @Override
    public Optional<Obstacle> missingClient() {
        return client.channel() != null || client.program().isPresent()
                ? Optional.empty()
                : Optional.of(CondaClient.MISSING);
    }

    private Map<Download, String> only(List<Download> wanted) {
        Map<Download, String> chosen = new LinkedHashMap<>();
        wanted.forEach(file -> chosen.put(file, Objects.requireNonNull(specs.get(file))));
        return chosen;
    }

    @Override
    public boolean mayWorkOffline() {
        return client.channel() != null && client.channel().isLocal();
    }

    @Override
    public List<Path> fetch(List<Download> wanted, Path scratch) throws IOException {
        CondaChannel channel = client.channel();
        return channel == null
                ? client.download(only(wanted), target, scratch)
                : wanted.stream()
                        .map(file -> channel.download(file, CondaClient.subdir(target), scratch))
                        .toList();
    }
}
