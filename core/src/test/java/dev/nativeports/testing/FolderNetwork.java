package dev.nativeports.testing;

import dev.nativeports.api.Network;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.store.Trees;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Servers as folders in Maven's layout, one for each id, and a local repository that keeps what it has fetched. */
public final class FolderNetwork implements Network {
    public boolean offline;
    public Path local;

    private final Path servers;

    public FolderNetwork(Path folder) {
        servers = folder.resolve("servers");
        local = folder.resolve("local");
    }

    /** The setting that names a server. */
    public static String address(String id) {
        return id + "::https://" + id + ".invalid";
    }

    public Path server(String id) {
        return servers.resolve(id);
    }

    /** Where {@code group:artifact:extension[:classifier]:version} is below a repository. */
    public static String path(String coordinates) {
        String[] parts = coordinates.split(":", -1);
        String version = parts[parts.length - 1];
        return String.join("/", parts[0].replace('.', '/'), parts[1], version, parts[1]) + "-" + version
                + (parts.length > 4 ? "-" + parts[3] : "") + "." + parts[2];
    }

    @Override
    public boolean offline() {
        return offline;
    }

    @Override
    public Duration timeout() {
        throw new AssertionError("nothing should be downloaded");
    }

    @Override
    public Route route(URI url) {
        throw new AssertionError("nothing should download " + url);
    }

    @Override
    public List<Repository> projectRepositories() {
        return List.of(new Repository("central", "https://central.invalid"));
    }

    @Override
    public Optional<Path> resolve(String coordinates) {
        return resolve(projectRepositories().get(0), true, coordinates);
    }

    @Override
    public Optional<Repository> mirrorOf(Repository repository) {
        return Optional.empty();
    }

    @Override
    public Optional<Path> resolve(Repository repository, boolean useMirror, String coordinates) {
        Path theirs = server(repository.id()).resolve(path(coordinates));
        Path ours = local.resolve(path(coordinates));
        if (!offline && !Files.exists(ours) && Files.exists(theirs)) {
            copy(theirs, ours);
        }
        return Optional.of(ours).filter(Files::exists);
    }

    @Override
    public List<String> laterVersions(Repository repository, String coordinates) {
        Path used = server(repository == null ? "central" : repository.id())
                .resolve(path(coordinates))
                .getParent();
        return Io.get("list versions", () -> Trees.children(used.getParent())).stream()
                .filter(Files::isDirectory)
                .map(folder -> folder.getFileName().toString())
                .filter(version ->
                        LibraryVersions.compare(version, used.getFileName().toString()) > 0)
                .sorted(LibraryVersions::compare)
                .toList();
    }

    @Override
    public Connection connect(Repository repository) {
        Path root = server(repository.id());
        return new Connection() {
            @Override
            public void get(String path, Path file) throws TransferException {
                if (!Files.exists(root.resolve(path))) {
                    throw new TransferException("no " + path, 404, false, null);
                }
                copy(root.resolve(path), file);
            }

            @Override
            public void put(String path, String text) {
                Io.run("write " + path, () -> Trees.write(root.resolve(path), text));
            }

            @Override
            public void deploy(Map<String, Path> artifacts) {
                artifacts.forEach((coordinates, file) -> copy(file, root.resolve(path(coordinates))));
            }
        };
    }

    private static void copy(Path from, Path to) {
        Io.run("copy " + from, () -> Trees.write(to, Files.readAllBytes(from)));
    }
}
