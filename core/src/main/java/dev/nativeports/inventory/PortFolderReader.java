package dev.nativeports.inventory;

import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.library.PrivateNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import nativeports.runtime.internal.Descriptor;

/** Reads one port's folder in a jar, and matches the native files there with what the jar records. */
final class PortFolderReader {
    /** A shaded jar or a war may have the folder below another. */
    private static final Pattern RECORD = Pattern.compile("((?:.*/)?" + Descriptor.FOLDER + "([^/]+)/([^/]+)/)(?:"
            + Pattern.quote(Descriptor.FILE) + "|" + Pattern.quote(PortRecord.FILE) + ")");

    private final String location;
    private final String platform;
    private final DescriptorFacts descriptor;
    private final PortRecord record;
    private final List<FileRecord> files;
    private final List<String> notes = new ArrayList<>();
    private final Inventory found;

    private PortFolderReader(
            String location,
            String platform,
            DescriptorFacts descriptor,
            Optional<PortRecord> record,
            Inventory found) {
        this.location = location;
        this.platform = platform;
        this.descriptor = descriptor;
        this.record = record.orElseGet(descriptor::asRecord);
        this.files = new ArrayList<>(this.record.files());
        this.found = found;
        if (record.isEmpty()) {
            notes.add(
                    "its jar has no usable record of packages, licences or patches; build the jar again to have them");
        }
    }

    /** By their paths in the archive. What cannot be read goes among the gaps of {@code found}. */
    static Map<String, PortFolderReader> allIn(
            ArchiveEntries archive, List<String> names, String location, Inventory found) throws IOException {
        Map<String, PortFolderReader> readers = new TreeMap<>();
        Map<String, Matcher> folders = new TreeMap<>();
        names.stream().map(RECORD::matcher).filter(Matcher::matches).forEach(name -> folders.put(name.group(1), name));
        for (Matcher name : folders.values()) {
            String folder = name.group(1);
            boolean described = names.contains(folder + Descriptor.FILE);
            DescriptorFacts descriptor = new DescriptorFacts(name.group(2), name.group(3));
            try {
                descriptor.load(described ? archive.read(folder + Descriptor.FILE, Json.MAX_BYTES) : new byte[0]);
            } catch (IllegalArgumentException e) {
                found.gaps().add(location + folder + Descriptor.FILE + " cannot be read: " + e.getMessage());
                continue;
            }
            Optional<PortRecord> record = names.contains(folder + PortRecord.FILE)
                    ? record(archive, folder + PortRecord.FILE, location, found)
                            .filter(one -> !described || descriptor.fits(one))
                    : Optional.empty();
            if (described || record.isPresent()) {
                PortFolderReader reader =
                        new PortFolderReader(location + folder, name.group(3), descriptor, record, found);
                descriptor.files().stream()
                        .filter(file -> !names.contains(folder + file))
                        .forEach(file -> reader.notes.add(file + " was put into the jar, and is no longer there"));
                readers.put(folder, reader);
            }
        }
        return readers;
    }

    private static Optional<PortRecord> record(ArchiveEntries archive, String name, String location, Inventory found)
            throws IOException {
        try {
            return Optional.of(Json.bind(Json.tree(archive.read(name, Json.MAX_BYTES + 1), name), PortRecord.class));
        } catch (PortException e) {
            found.gaps().add(location + name + " cannot be read: " + e.what());
            return Optional.empty();
        }
    }

    /** Takes a native file, by its path from the folder. Says whether the build put it there. */
    boolean claim(String entry, String sha256, long size) {
        if (descriptor.otherSize(entry, size)) {
            notes.add(entry + " has changed since the jar was built, so it may be another library");
        }
        String original =
                descriptor.original(entry).orElseGet(() -> PrivateNames.original(ArchiveEntries.fileName(entry)));
        // Plugins in two folders may have one name.
        Optional<Integer> match = IntStream.range(0, files.size())
                .boxed()
                .filter(i -> ArchiveEntries.fileName(files.get(i).name()).equals(ArchiveEntries.fileName(original)))
                .max(Comparator.comparing(i -> entry.endsWith("/" + files.get(i).name())));
        if (match.isPresent()) {
            files.set(match.get(), files.get(match.get()).foundAt(entry, sha256));
        } else if (descriptor.isGenerated(entry)) {
            found.generated().add(new Inventory.Generated(location + entry, record.name(), platform, sha256));
        } else if (descriptor.lists(entry)) {
            files.add(new FileRecord(
                    original,
                    false,
                    true,
                    null,
                    record.source(),
                    PortRecorder.nameOnly(original),
                    null,
                    sha256,
                    entry));
        } else {
            return false;
        }
        return true;
    }

    /** Whether this is the library of JavaCPP that came with the port's bindings. */
    boolean hasBase(String ofPlatform, String file) {
        return platform.equals(ofPlatform) && Objects.equals(descriptor.base(), file);
    }

    Inventory.FoundPort result() {
        return new Inventory.FoundPort(record.with(files), platform, location, notes);
    }
}
