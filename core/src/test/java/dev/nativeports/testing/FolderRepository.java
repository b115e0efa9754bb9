package dev.nativeports.testing;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.net.Transport;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/** Maven repositories as plain folders, one for each id. The project's own is {@link #CENTRAL}. */
public final class FolderRepository implements Transport {
    public static final String CENTRAL = "central::https://central.invalid";

    public boolean offline;

    private final Path root;

    public FolderRepository(Path root) {
        this.root = root;
    }

    @Override
    public boolean offline() {
        return offline;
    }

    @Override
    public void download(URI url, Path file) {
        throw new AssertionError("nothing should download " + url);
    }

    @Override
    public Path artifact(String coordinates) {
        return find(CENTRAL, coordinates)
                .orElseThrow(() -> new PortException(ErrorKind.DOWNLOAD_FAILED, "no repository has " + coordinates));
    }

    @Override
    public Optional<Path> find(String repository, String coordinates) {
        return Optional.of(file(repository, coordinates)).filter(Files::exists);
    }

    @Override
    public Optional<Path> findOptional(String repository, String coordinates) {
        return find(repository.isEmpty() ? CENTRAL : repository, coordinates);
    }

    @Override
    public boolean copy(String repository, String coordinates, Path file) {
        Optional<Path> found = find(repository, coordinates);
        found.ifPresent(source ->
                Io.run("copy " + source, () -> Files.copy(source, file, StandardCopyOption.REPLACE_EXISTING)));
        return found.isPresent();
    }

    @Override
    public void deploy(String repository, String coordinates, Path file) {
        try {
            Trees.write(file(repository, coordinates), Files.readAllBytes(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path file(String repository, String coordinates) {
        return root.resolve(repository.substring(0, repository.indexOf("::"))).resolve(coordinates.replace(':', '_'));
    }
}
