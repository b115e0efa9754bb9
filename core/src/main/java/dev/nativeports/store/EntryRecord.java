package dev.nativeports.store;

import dev.nativeports.api.PortException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * What an entry was made from and which files it has. It is the entry's last file to be written, and its time says when
 * the entry was last used.
 */
record EntryRecord(Map<String, String> inputs, List<Item> items) {
    static final String FILE_NAME = ".nativeports-entry";
    private static final String HEADER = "nativeports-entry\t1\n";
    private static final long MAX_BYTES = 512L << 20;

    /** What a path in an entry is. */
    enum Kind {
        FILE,
        PROGRAM,
        LINK,
        FOLDER
    }

    /** @param content a file's SHA-256, or a link's target */
    record Item(Kind kind, String name, long size, long nanos, String content) {
        static Item of(List<String> row) {
            Kind kind = Kind.valueOf(row.get(0));
            return new Item(kind, row.get(1), Long.parseLong(row.get(2)), Long.parseLong(row.get(3)), row.get(4));
        }

        List<String> row() {
            return List.of(kind.name(), name, Long.toString(size), Long.toString(nanos), content);
        }
    }

    /** Lists a finished stage. Its files become readable to whoever may read the stage itself. */
    static EntryRecord of(Path stage, CacheKey key) throws IOException {
        List<Item> items = new ArrayList<>();
        Set<PosixFilePermission> open = permissions(attributes(stage));
        try (Stream<Path> paths = Files.walk(stage)) {
            for (Path path : paths.skip(1).sorted().toList()) {
                String name = Trees.relative(stage, path);
                BasicFileAttributes found = attributes(path);
                Kind kind = kind(found);
                if (name.equals(FILE_NAME)) {
                    continue;
                } else if (kind == Kind.LINK) {
                    items.add(new Item(
                            kind, name, 0, 0, Files.readSymbolicLink(path).toString()));
                    continue;
                }
                share(path, found, open);
                items.add(
                        kind == Kind.FOLDER
                                ? new Item(kind, name, 0, 0, "")
                                : new Item(kind, name, found.size(), nanos(found), Hashes.sha256(path)));
            }
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
        return new EntryRecord(key.inputs(), items);
    }

    /** The record of an entry; empty when it is missing or damaged. */
    static Optional<EntryRecord> read(Path entry) {
        Path file = entry.resolve(FILE_NAME);
        try {
            return Files.isRegularFile(file) && Files.size(file) <= MAX_BYTES
                    ? ChecksummedTable.parse(HEADER, Files.readAllBytes(file)).map(EntryRecord::fromRows)
                    : Optional.empty();
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            return Optional.empty();
        }
    }

    private static EntryRecord fromRows(List<List<String>> rows) {
        Map<String, String> inputs = new TreeMap<>();
        List<Item> items = new ArrayList<>();
        for (List<String> row : rows) {
            if (row.get(0).equals("INPUT")) {
                inputs.put(row.get(1), row.get(2));
            } else {
                items.add(Item.of(row));
            }
        }
        return new EntryRecord(inputs, items);
    }

    void write(Path stage) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        inputs.forEach((name, value) -> rows.add(List.of("INPUT", name, value)));
        items.forEach(item -> rows.add(item.row()));
        Files.deleteIfExists(stage.resolve(FILE_NAME));
        Files.write(stage.resolve(FILE_NAME), ChecksummedTable.format(HEADER, rows));
    }

    /** What is wrong with an entry, if anything. Unless {@code thorough}, only a file with a new time is read. */
    static Optional<String> damage(Path entry, boolean thorough) {
        Optional<EntryRecord> record = read(entry);
        if (record.isEmpty()) {
            return Optional.of("its list of files is missing or damaged");
        }
        for (Item item : record.get().items()) {
            try {
                if (!matches(item, entry.resolve(item.name()), thorough)) {
                    return Optional.of(item.name() + " has changed");
                }
            } catch (NoSuchFileException e) {
                return Optional.of(item.name() + " is missing");
            } catch (IOException | PortException | InvalidPathException e) {
                return Optional.of(item.name() + " cannot be read");
            }
        }
        return Optional.empty();
    }

    private static boolean matches(Item item, Path path, boolean thorough) throws IOException {
        BasicFileAttributes found = attributes(path);
        Kind kind = kind(found);
        if (kind != item.kind() && !(kind == Kind.PROGRAM && item.kind() == Kind.FILE)) {
            return false;
        } else if (kind == Kind.FOLDER) {
            return true;
        } else if (kind == Kind.LINK) {
            return Files.readSymbolicLink(path).toString().equals(item.content());
        } else if (found.size() != item.size()) {
            return false;
        }
        // A cache that a CI service saved and restored with tar keeps only whole seconds.
        boolean untouched = nanos(found) == item.nanos() || nanos(found) == item.nanos() - item.nanos() % 1_000_000_000;
        if (untouched && !thorough) {
            return true;
        } else if (!Hashes.sha256(path).equals(item.content())) {
            return false;
        }
        if (!untouched) {
            try {
                Files.setLastModifiedTime(path, FileTime.from(item.nanos(), TimeUnit.NANOSECONDS));
            } catch (IOException e) {
                // In a read-only cache the file is hashed again next time.
            }
        }
        return true;
    }

    private static BasicFileAttributes attributes(Path path) throws IOException {
        return File.separatorChar == '/'
                ? Files.readAttributes(path, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
                : Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    }

    private static Kind kind(BasicFileAttributes found) throws IOException {
        if (found.isSymbolicLink()) {
            return Kind.LINK;
        } else if (found.isDirectory()) {
            return Kind.FOLDER;
        } else if (!found.isRegularFile()) {
            throw new IOException("a cache entry cannot hold a device, pipe or socket");
        }
        return permissions(found).contains(PosixFilePermission.OWNER_EXECUTE) ? Kind.PROGRAM : Kind.FILE;
    }

    /** Temporary files are private to their owner, which would keep other users from a shared cache. */
    private static void share(Path path, BasicFileAttributes found, Set<PosixFilePermission> open) throws IOException {
        Set<PosixFilePermission> wanted = new HashSet<>(open);
        if (!found.isDirectory()) {
            wanted.retainAll(Set.of(
                    PosixFilePermission.OWNER_READ, PosixFilePermission.GROUP_READ, PosixFilePermission.OTHERS_READ));
        }
        if (!permissions(found).containsAll(wanted)) {
            wanted.addAll(permissions(found));
            Files.setPosixFilePermissions(path, wanted);
        }
    }

    private static Set<PosixFilePermission> permissions(BasicFileAttributes found) {
        return found instanceof PosixFileAttributes posix ? posix.permissions() : Set.of();
    }

    private static long nanos(BasicFileAttributes found) {
        return found.lastModifiedTime().to(TimeUnit.NANOSECONDS);
    }
}
