package dev.nativeports.publish;

import dev.nativeports.port.manifest.Version;
import dev.nativeports.registry.FolderRegistry;
import dev.nativeports.registry.GitTreeHash;
import dev.nativeports.registry.IndexFiles;
import dev.nativeports.registry.PortFiles;
import dev.nativeports.registry.VersionEntry;
import dev.nativeports.store.Trees;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** Packs a registry's index and every version of its ports. The same registry always gives the same bytes. */
final class RegistryZip {
    private static final LocalDateTime TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private final RegistryFolder registry;
    private final PortListing.Reader reader;
    private final ZipArchiveOutputStream zip;

    RegistryZip(RegistryFolder registry, PortListing.Reader reader, ZipArchiveOutputStream zip) {
        this.registry = registry;
        this.reader = reader;
        this.zip = zip;
    }

    /** Writes the file, and returns the ports of the baseline. */
    static List<PortListing> write(RegistryFolder registry, PortListing.Reader reader, String baseline, Path file)
            throws IOException {
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(file)) {
            return new RegistryZip(registry, reader, zip).pack(baseline);
        }
    }

    private List<PortListing> pack(String baselineName) throws IOException {
        Path top = Path.of("");
        IndexFiles packed = new IndexFiles(top.resolve(IndexFiles.FOLDER));
        Map<String, Map<String, Version>> baselines = registry.index().baselines();
        Map<String, Version> baseline = baselines.getOrDefault(baselineName, Map.of());
        addText(packed.baselineFile(), IndexFiles.baselineText(baselines));
        List<PortListing> listings = new ArrayList<>();
        for (String name : registry.index().ports()) {
            List<VersionEntry> entries = new ArrayList<>();
            List<VersionEntry> recorded = registry.index().entries(name);
            List<VersionEntry> versions = recorded.stream()
                    .flatMap(entry -> VersionEntry.find(recorded, entry.version()).stream())
                    .distinct()
                    .toList();
            for (VersionEntry entry : recorded) {
                if (VersionEntry.find(entries, entry.version()).isEmpty()) {
                    String tree = registry.tree(entry);
                    entries.add(new VersionEntry(entry.schemed(), tree, null, entry.withdrawn()));
                    registry.withFiles(name, entry, folder -> {
                        addFolder(FolderRegistry.history(top, name, tree), folder);
                        if (entry.version().equals(baseline.get(name))) {
                            listings.add(reader.read(folder, versions));
                        }
                    });
                }
            }
            addText(packed.versionFile(name), IndexFiles.versionText(entries));
        }
        return listings;
    }

    private void addFolder(Path name, Path folder) throws IOException {
        for (Path file : PortFiles.list(folder)) {
            begin(name.resolve(Trees.relative(folder, file)), GitTreeHash.isExecutable(file));
            Files.copy(file, zip);
            zip.closeArchiveEntry();
        }
    }

    private void addText(Path name, String text) throws IOException {
        begin(name, false);
        zip.write(text.getBytes(StandardCharsets.UTF_8));
        zip.closeArchiveEntry();
    }

    // A zip file's times have no zone, so the local one must be undone to get the same bytes everywhere.
    private void begin(Path name, boolean executable) throws IOException {
        ZipArchiveEntry entry = new ZipArchiveEntry(name.toString().replace(File.separatorChar, '/'));
        entry.setTime(TIME.atZone(ZoneId.systemDefault()).toInstant().toEpochMilli());
        entry.setUnixMode(executable ? 0100755 : 0100644);
        zip.putArchiveEntry(entry);
    }
}
