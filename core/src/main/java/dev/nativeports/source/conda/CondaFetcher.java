package dev.nativeports.source.conda;

import dev.nativeports.net.Download;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Commands;
import dev.nativeports.source.Fetcher;
import dev.nativeports.source.InstallObstacle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The files of some pinned conda packages. */
final class CondaFetcher implements Fetcher {

    private final CondaClient client;
    private final Triplet target;
    private final Map<Download, String> specs;

    CondaFetcher(CondaClient client, Triplet target, Map<Download, String> specs) {
        this.client = client;
        this.target = target;
        this.specs = specs;
    }

    Triplet target() {
        return target;
    }

    /** Whether the packages' programs and shell scripts run on this machine. */
    boolean canRunScripts() {
        return !target.isWindows() && target.runsOn(client.host());
    }

    Commands commands() {
        return client.commands();
    }

    static CondaFetcher of(CondaClient client, String platform, List<CondaPackage> packages) {
        Map<Download, String> specs = new LinkedHashMap<>();
        packages.forEach(pinned -> specs.put(pinned.download(), pinned.spec()));
        return new CondaFetcher(client, Triplet.parse(platform), specs);
    }

    @Override
    public Optional<List<Download>> known() {
        return Optional.of(List.copyOf(specs.keySet()));
    }

    @Override
    public Optional<InstallObstacle> missingClient() {
        return client.canDownload() ? Optional.empty() : Optional.of(client.absence());
    }

    private Map<Download, String> only(List<Download> wanted) {
        Map<Download, String> chosen = new LinkedHashMap<>();
        wanted.forEach(file -> chosen.put(file, Objects.requireNonNull(specs.get(file))));
        return chosen;
    }

    @Override
    public boolean mayWorkOffline() {
        return client.worksOffline();
    }

    @Override
    public List<Path> fetch(List<Download> wanted, Path scratch) throws IOException {
        return client.download(only(wanted), target, scratch);
    }
}
