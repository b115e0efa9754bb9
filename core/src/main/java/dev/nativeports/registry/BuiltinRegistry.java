package dev.nativeports.registry;

import dev.nativeports.api.PortException;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.store.CodeLocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ports that come with the plugin. The folders in {@code ports} are the baseline; the index adds older versions. */
final class BuiltinRegistry extends FolderRegistry {
    BuiltinRegistry(Path root) {
        super(root, IndexFiles.DEFAULT_BASELINE, "the built-in registry", file -> {});
    }

    static BuiltinRegistry ofPlugin() {
        Path code = CodeLocation.of(BuiltinRegistry.class).path();
        return new BuiltinRegistry(
                (Files.isDirectory(code) ? code : ZipFolders.open(code)).resolve("dev/nativeports/builtin"));
    }

    @Override
    Set<String> ports() {
        try (Stream<Path> folders = Files.list(root.resolve(PORTS))) {
            return folders.filter(folder -> Files.isRegularFile(folder.resolve(Manifest.FILE_NAME)))
                    .map(folder -> String.valueOf(folder.getFileName()))
                    .collect(Collectors.toCollection(TreeSet::new));
        } catch (IOException e) {
            throw PortException.io("list " + label(), e);
        }
    }

    @Override
    Optional<Version> baseline(String port) {
        return current(port).map(VersionEntry::version);
    }

    @Override
    List<VersionEntry> entries(String port) {
        List<VersionEntry> entries = new ArrayList<>();
        current(port).ifPresent(entries::add);
        entries.addAll(super.entries(port));
        return entries;
    }

    @Override
    List<VersionEntry> newest(String port) {
        return entries(port);
    }

    private Optional<VersionEntry> current(String port) {
        String folder = PORTS + "/" + port;
        Path file = root.resolve(folder).resolve(Manifest.FILE_NAME);
        return Files.isRegularFile(file)
                ? Optional.of(new VersionEntry(ManifestReader.port(file).portVersion(), null, folder))
                : Optional.empty();
    }
}
