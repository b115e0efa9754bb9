package dev.nativeports.registry;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.store.Hashes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The hash that git gives a folder, computed with no git. A symbolic link, which no registry keeps but an overlay may,
 * counts as what it leads to, so that the hash changes with the content.
 */
public final class GitTreeHash {
    private GitTreeHash() {}

    public static String of(Path folder) {
        return Io.get("read " + folder, () -> HexFormat.of().formatHex(object("tree", listing(folder))));
    }

    /** Whether git would record the file as a program. */
    public static boolean isExecutable(Path file) throws IOException {
        Set<String> views = file.getFileSystem().supportedFileAttributeViews();
        String view = views.contains("zip") ? "zip" : "posix";
        return views.contains(view)
                && Files.getAttribute(file, view + ":permissions") instanceof Set<?> permissions
                && permissions.contains(PosixFilePermission.OWNER_EXECUTE);
    }

    private static byte[] listing(Path folder) throws IOException {
        // Git sorts by bytes, and a folder as if its name ended with a slash.
        Map<byte[], Path> children = new TreeMap<>(Arrays::compareUnsigned);
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            for (Path child : stream) {
                String name = String.valueOf(child.getFileName());
                if (!name.equals(".git") && Files.exists(child)) {
                    children.put(bytes(Files.isDirectory(child) ? name + "/" : name), child);
                }
            }
        }
        ByteArrayOutputStream listing = new ByteArrayOutputStream();
        for (Path child : children.values()) {
            if (Files.isDirectory(child)) {
                byte[] inner = listing(child);
                if (inner.length > 0) {
                    add(listing, "40000", child, object("tree", inner));
                }
            } else {
                add(listing, isExecutable(child) ? "100755" : "100644", child, blob(child));
            }
        }
        return listing.toByteArray();
    }

    private static void add(ByteArrayOutputStream listing, String mode, Path child, byte[] hash) {
        listing.writeBytes(bytes(mode + " " + child.getFileName() + "\0"));
        listing.writeBytes(hash);
    }

    private static byte[] blob(Path file) throws IOException {
        MessageDigest digest = header("blob", Files.size(file));
        Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        return digest.digest();
    }

    private static byte[] object(String kind, byte[] content) {
        return header(kind, content.length).digest(content);
    }

    private static MessageDigest header(String kind, long size) {
        MessageDigest digest = Hashes.digest("SHA-1");
        digest.update(bytes(kind + " " + size + "\0"));
        return digest;
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
