package dev.nativeports.net;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.format.archive.Archives;
import dev.nativeports.secret.Urls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A Maven repository that holds copies of everything a project needs, each under a name derived from its content. */
public final class Mirror {
    private static final String GROUP = "dev.nativeports.mirror";
    private static final String CONTENT = "content";

    private final Transport transport;
    private final String repository;

    public Mirror(Transport transport, String repository) {
        this.transport = transport;
        this.repository = repository;
    }

    /** As {@code id::url}. */
    public String repository() {
        return repository;
    }

    /** The coordinates of the file of this kind, such as {@code sha256}, with this hex key. */
    public static String coordinates(String kind, String key) {
        // Some file systems and repository managers limit the length of a name.
        return GROUP + ":" + kind + ":bin:" + key.substring(0, Math.min(64, key.length()));
    }

    public static String coordinates(Download download) {
        String[] hash = download.hash().split(":", 2);
        return coordinates(hash[0], hash[1]);
    }

    /** A file, by way of Maven's local repository. {@code name} says what it is, for the error when it is missing. */
    public Path get(String coordinates, String name) {
        return find(coordinates).orElseThrow(() -> lacks(coordinates, name));
    }

    /** As {@link #get}, for a file that need not be there. */
    public Optional<Path> find(String coordinates) {
        return transport.findAtItsAddress(repository, coordinates);
    }

    /** Copies a file straight from the mirror. The caller checks it. */
    public Path copy(String coordinates, String name, Path file) {
        if (!transport.copy(repository, coordinates, file)) {
            throw lacks(coordinates, name);
        }
        return file;
    }

    /** Uploads a file unless the mirror has it. */
    public void put(String coordinates, Path file) {
        transport.deployIfLacking(repository, coordinates, file);
    }

    /** Uploads a file inside a zip file, since Nexus refuses content of a type that it cannot tell. */
    public void putWrapped(String coordinates, Path file) throws IOException {
        Path zip = file.resolveSibling(file.getFileName() + ".zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            ZipEntry entry = new ZipEntry(CONTENT);
            entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
            out.putNextEntry(entry);
            Files.copy(file, out);
        }
        // The name stands for the content, though the tool that wrote it may give other bytes each time.
        if (transport
                .withCopy(repository, wrapped(coordinates), Mirror::isWhole)
                .orElse(false)) {
            return;
        }
        put(wrapped(coordinates), zip);
    }

    /** A file that {@link #putWrapped} uploaded, unpacked into a folder, or that an earlier release uploaded bare. */
    public Path getWrapped(String coordinates, String name, Path folder) {
        Path zip = folder.resolve("wrapped.zip");
        if (!transport.copy(repository, wrapped(coordinates), zip)) {
            return copy(coordinates, name, folder.resolve(CONTENT));
        }
        Archives.unpack(zip, folder);
        return folder.resolve(CONTENT);
    }

    private static String wrapped(String coordinates) {
        return coordinates.replace(":bin:", ":zip:");
    }

    private static boolean isWhole(Path zip) {
        try {
            Archives.unpack(zip, zip.resolveSibling("unpacked"));
            return true;
        } catch (PortException e) {
            return false;
        }
    }

    private PortException lacks(String coordinates, String name) {
        return new PortException(ErrorKind.DOWNLOAD_FAILED, "the mirror lacks " + name)
                .evidence(coordinates + " is not in " + Urls.redacted(repository))
                .hint("run ", Hint.goal("mirror"), " for this project on a machine with a network");
    }
}
