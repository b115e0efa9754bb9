package dev.nativeports.net;

import dev.nativeports.api.Network;
import dev.nativeports.api.Network.Repository;
import dev.nativeports.api.Network.TransferException;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;

/** Reads and writes one Maven repository at its own address, and mends what Maven's deployment cannot get past. */
final class RemoteRepository implements RemoteFiles {
    private static final Map<String, String> CHECKSUMS = Map.of(".sha1", "SHA-1", ".md5", "MD5");

    private final Repository repository;
    private final Network.Connection connection;
    private final UploadGuard guard;

    RemoteRepository(Repository repository, Network.Connection connection) {
        this.repository = repository;
        this.connection = connection;
        this.guard = new UploadGuard(this, repository.toString(), repository.id());
    }

    Answer copy(Coordinates artifact, Path file) throws TransferException {
        Answer answer = get(artifact.path(), file);
        guard.saw(artifact.baseVersion(), artifact.path(), answer);
        return answer;
    }

    /** Uploads the files of one version, by their coordinates. */
    void deploy(Map<String, Path> artifacts) throws Exception {
        UploadGuard.Version version =
                Coordinates.parse(artifacts.keySet().iterator().next()).baseVersion();
        // A folder tells a missing file from one that may not be read.
        if (!repository.isFolder()) {
            guard.requireProof(version);
        }
        try {
            connection.deploy(artifacts);
        } catch (TransferException e) {
            if (e.status() != 403 || !startMetadata(version)) {
                throw e;
            }
            connection.deploy(artifacts);
        }
    }

    /** Gives a file that is there the checksums that an interrupted upload left out. */
    void completeChecksums(Coordinates artifact, Path file) throws Exception {
        for (Map.Entry<String, String> checksum : CHECKSUMS.entrySet()) {
            String path = artifact.path() + checksum.getKey();
            if (guard.lacks(artifact.baseVersion(), path)) {
                put(path, Hashes.of(checksum.getValue(), file));
            }
        }
    }

    @Override
    public Reply read(String path) throws IOException {
        return fetch(path, true);
    }

    @Override
    public Answer ask(String path) throws IOException {
        return fetch(path, false).answer();
    }

    @Override
    public void put(String path, String text) throws TransferException {
        connection.put(path, text);
    }

    private Reply fetch(String path, boolean withText) throws IOException {
        Path scratch = Files.createTempDirectory("nativeports-");
        try {
            Path file = scratch.resolve("copy");
            Answer answer = get(path, file);
            return new Reply(
                    answer,
                    withText && answer == Answer.FOUND
                            ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                            : "");
        } finally {
            Trees.delete(scratch);
        }
    }

    private Answer get(String path, Path file) throws TransferException {
        try {
            connection.get(path, file);
            return Answer.FOUND;
        } catch (TransferException e) {
            return switch (e.status()) {
                case 404 -> Answer.MISSING;
                case 403 -> Answer.FORBIDDEN;
                default -> throw e;
            };
        }
    }

    /** A deployment adds to the metadata, and fails on a 403 for it. Says whether there was such a file to start. */
    private boolean startMetadata(UploadGuard.Version version) throws Exception {
        String names =
                "<groupId>%s</groupId><artifactId>%s</artifactId>".formatted(version.groupId(), version.artifactId());
        boolean started = start(version, version.artifactFolder(), names);
        return (version.version().endsWith("SNAPSHOT")
                        && start(version, version.folder(), names + "<version>" + version.version() + "</version>"))
                || started;
    }

    private boolean start(UploadGuard.Version version, String folder, String names) throws Exception {
        String path = folder + "/" + UploadGuard.METADATA;
        if (!guard.lacks(version, path)) {
            return false;
        }
        String text = "<metadata>" + names + "</metadata>\n";
        put(path, text);
        put(
                path + ".sha1",
                HexFormat.of().formatHex(Hashes.digest("SHA-1").digest(text.getBytes(StandardCharsets.UTF_8))));
        return true;
    }
}
