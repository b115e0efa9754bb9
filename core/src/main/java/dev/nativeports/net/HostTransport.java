package dev.nativeports.net;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.Network;
import dev.nativeports.api.Network.Repository;
import dev.nativeports.api.Network.TransferException;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.secret.Urls;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The host's {@link Network}, with the checks, the offline rules and the errors that every front end shares. */
public final class HostTransport implements Transport {
    private final Network network;
    private final Log log;

    /** The repositories that have answered 403. */
    private final Set<Repository> forbidding = ConcurrentHashMap.newKeySet();

    private final Map<Repository, RemoteRepository> connected = new ConcurrentHashMap<>();

    public HostTransport(Network network, Log log) {
        this.network = network;
        this.log = log;
    }

    @Override
    public boolean offline() {
        return network.offline();
    }

    @Override
    public void download(URI url, Path file) {
        if ("file".equals(url.getScheme())) {
            try {
                Files.copy(Path.of(url), file, StandardCopyOption.REPLACE_EXISTING);
            } catch (IOException | IllegalArgumentException e) {
                throw new PortException(ErrorKind.DOWNLOAD_FAILED, "could not copy " + url, e).evidence(e.toString());
            }
        } else if (offline()) {
            throw offlineError("download " + Urls.redacted(url));
        } else if (!downloadedByHost(url, file)) {
            new HttpDownloader(network::route, network.timeout(), Duration.ofSeconds(1), log).download(url, file);
        }
    }

    private boolean downloadedByHost(URI url, Path file) {
        for (int attempt = 1; ; attempt++) {
            try {
                return network.downloadInstead(url, file);
            } catch (TransferException e) {
                String reason = reason(url.toString(), e);
                if (attempt == HttpDownloader.ATTEMPTS || (e.status() >= 400 && e.status() <= 407)) {
                    throw new PortException(ErrorKind.DOWNLOAD_FAILED, "could not download " + Urls.redacted(url))
                            .evidence(reason)
                            .hint("check the ", Hint.Term.PROXY, " in ", Hint.Term.SETTINGS_FILE);
                }
                log.warn("trying " + Urls.redacted(url) + " again after " + reason);
            }
        }
    }

    @Override
    public Path artifact(String coordinates) {
        List<Repository> asked = network.projectRepositories();
        return resolve(coordinates, asked, () -> network.resolve(coordinates))
                .orElseThrow(() -> new PortException(ErrorKind.DOWNLOAD_FAILED, "no repository has " + coordinates)
                        .evidence(asked.stream()
                                .map(repository -> "asked " + repository)
                                .toList())
                        .hint(
                                "check the coordinates, and add the repository that holds them to ",
                                Hint.Term.REPOSITORY_LIST));
    }

    @Override
    public Optional<Path> findOptional(String repositoryIdAndUrl, String coordinates) {
        if (repositoryIdAndUrl.isEmpty()) {
            return resolve(coordinates, network.projectRepositories(), () -> network.resolve(coordinates));
        }
        Repository named = repository(repositoryIdAndUrl);
        return resolve(
                coordinates,
                List.of(network.mirrorOf(named).orElse(named)),
                () -> network.resolve(named, true, coordinates));
    }

    @Override
    public List<String> laterVersions(String repositoryIdAndUrl, String coordinates) {
        Coordinates artifact = Coordinates.parse(coordinates);
        Repository named = repositoryIdAndUrl.isEmpty() ? null : repository(repositoryIdAndUrl);
        List<Repository> asked = named == null
                ? network.projectRepositories()
                : List.of(network.mirrorOf(named).orElse(named));
        String action = "list the versions of " + artifact.groupId() + ":" + artifact.artifactId();
        if (offline() && asked.stream().noneMatch(Repository::isFolder)) {
            throw offlineError(action);
        }
        try {
            return network.laterVersions(named, coordinates);
        } catch (TransferException e) {
            throw failure(action, e, asked);
        }
    }

    @Override
    public Optional<Path> find(String repositoryIdAndUrl, String coordinates) {
        Repository named = repository(repositoryIdAndUrl);
        Optional<Repository> mirror = network.mirrorOf(named);
        Optional<Path> found = findOptional(repositoryIdAndUrl, coordinates);
        if (found.isEmpty() && mirror.isPresent()) {
            log.warn(log.spell(
                    Hint.Term.SETTINGS_FILE,
                    " sends requests for " + named.id() + " to the mirror " + mirror.get()
                            + ". If that does not serve it, add ,!" + named.id() + " to its ",
                    Hint.field("mirrorOf"),
                    "."));
        }
        return found;
    }

    @Override
    public Optional<Path> findAtItsAddress(String repositoryIdAndUrl, String coordinates) {
        Repository named = repository(repositoryIdAndUrl);
        return resolve(coordinates, List.of(named), () -> network.resolve(named, false, coordinates));
    }

    @Override
    public boolean copy(String repositoryIdAndUrl, String coordinates, Path file) {
        Repository named = repository(repositoryIdAndUrl);
        Coordinates artifact = Coordinates.parse(coordinates);
        RemoteFiles.Answer answer =
                transfer("read " + named, named, () -> remote(named).copy(artifact, file));
        if (answer == RemoteFiles.Answer.FORBIDDEN && forbidding.add(named)) {
            log.info(log.spell(
                    named + " answers 403, which is taken to mean that it lacks a file. If it should have "
                            + coordinates + ", check the credentials in the ",
                    Hint.Term.SERVER,
                    " whose id is " + named.id() + "."));
        }
        return answer == RemoteFiles.Answer.FOUND;
    }

    @Override
    public void deploy(String repositoryIdAndUrl, String coordinates, Path file) {
        deployTogether(repositoryIdAndUrl, Map.of(coordinates, file));
    }

    @Override
    public void deployTogether(String repositoryIdAndUrl, Map<String, Path> files) {
        Repository named = repository(repositoryIdAndUrl);
        files.keySet().forEach(Coordinates::parse);
        transfer("upload " + String.join(", ", files.keySet()) + " to " + named, named, () -> {
            remote(named).deploy(files);
            return files;
        });
    }

    @Override
    public boolean deployIfLacking(String repositoryIdAndUrl, String coordinates, Path file) {
        if (Transport.super.deployIfLacking(repositoryIdAndUrl, coordinates, file)) {
            return true;
        }
        Repository named = repository(repositoryIdAndUrl);
        return transfer("complete " + coordinates + " in " + named, named, () -> {
            remote(named).completeChecksums(Coordinates.parse(coordinates), file);
            return false;
        });
    }

    private RemoteRepository remote(Repository repository) {
        return connected.computeIfAbsent(repository, named -> new RemoteRepository(named, network.connect(named)));
    }

    private <T> T transfer(String action, Repository repository, Callable<T> work) {
        if (offline() && !repository.isFolder()) {
            throw offlineError(action);
        }
        try {
            return work.call();
        } catch (PortException e) {
            throw e;
        } catch (Exception e) {
            throw failure(action, e, List.of(repository));
        }
    }

    /** Offline, the host still reads folders and its local copies. */
    private Optional<Path> resolve(String coordinates, List<Repository> asked, Io.Query<Optional<Path>> lookup) {
        Coordinates.parse(coordinates);
        String action = "download " + coordinates;
        boolean unreachable = offline() && !asked.stream().allMatch(Repository::isFolder);
        try {
            Optional<Path> found = lookup.get();
            if (found.isEmpty() && unreachable) {
                throw offlineError(action);
            }
            return found;
        } catch (IOException e) {
            throw unreachable ? offlineError(action) : failure(action, e, asked);
        }
    }

    private static Repository repository(String idAndUrl) {
        Matcher parts = Pattern.compile("([\\w.-]+)::(\\w+:/.*)").matcher(idAndUrl.strip());
        if (!parts.matches()) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + Urls.redacted(idAndUrl) + "' is not a repository")
                    .hint("write id::url, such as team::https://repo.example.com/maven or disk::file:///srv/maven");
        }
        if (!Urls.withoutUser(parts.group(2)).equals(parts.group(2))) {
            // A host may log the address of every transfer.
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            "the address of the repository " + parts.group(1) + " holds credentials")
                    .hint(
                            "move them to ",
                            Hint.Term.SETTINGS_FILE,
                            ", into a ",
                            Hint.Term.SERVER,
                            " whose id is " + parts.group(1));
        }
        return new Repository(parts.group(1), parts.group(2));
    }

    private static PortException offlineError(String action) {
        return new PortException(
                        ErrorKind.OFFLINE,
                        Message.of("could not " + action + ", because ", Hint.Term.TOOL, " is offline"))
                .hint("run once without ", Hint.Term.OFFLINE_SWITCH);
    }

    private static PortException failure(String action, Exception cause, List<Repository> repositories) {
        String reason = reason(repositories.stream().map(Repository::url).collect(Collectors.joining(" ")), cause);
        if (cause instanceof TransferException transfer && transfer.badChecksum()) {
            return new PortException(ErrorKind.HASH_MISMATCH, "could not " + action)
                    .evidence(reason)
                    .hint("the repository's copy is damaged or was changed; delete it there and upload it again");
        }
        PortException failure = new PortException(ErrorKind.DOWNLOAD_FAILED, "could not " + action).evidence(reason);
        if (cause instanceof TransferException transfer && (transfer.status() == 401 || transfer.status() == 403)) {
            failure.hint(
                    "check the credentials in ",
                    Hint.Term.SETTINGS_FILE,
                    ", in the ",
                    Hint.Term.SERVER,
                    " whose id is " + repositories.stream().map(Repository::id).collect(Collectors.joining(" or ")));
        }
        return failure;
    }

    /** What a client said, without the secrets of the addresses that it was given. */
    private static String reason(String addresses, Exception cause) {
        return Urls.redacted(Urls.withoutSecretsOf(addresses, String.valueOf(cause.getMessage())));
    }
}
