package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.port.PortOrigin;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.process.Machine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Folders of ports that beat every registry. Each is one port, or holds ports in folders named after them. */
final class Overlays {
    private final List<Path> folders;
    private final Machine machine;
    private final Map<Path, PortRevision> revisions = new HashMap<>();

    Overlays(List<Path> folders, Machine machine) {
        this.folders = folders;
        this.machine = machine;
        for (Path folder : folders) {
            // Not watched: the files below it are, and a folder's own time changes too often.
            if (!Files.isDirectory(folder)) {
                throw new PortException(ErrorKind.INVALID_REQUEST, "the overlay " + folder + " is not a folder")
                        .hint("name a port's folder, or a folder of ports");
            }
        }
    }

    Optional<PortRevision> find(String name) {
        for (Path folder : folders) {
            if (isPort(folder)) {
                if (load(folder).manifest().name().equals(name)) {
                    return Optional.of(load(folder));
                }
            } else if (isPort(folder.resolve(name))) {
                PortRevision revision = load(folder.resolve(name));
                revision.manifest().requireName(name, folder.resolve(name));
                return Optional.of(revision);
            }
        }
        return Optional.empty();
    }

    Set<String> names() {
        Set<String> names = new TreeSet<>();
        for (Path folder : folders) {
            if (isPort(folder)) {
                names.add(load(folder).manifest().name());
            } else {
                machine.list(folder).stream()
                        .filter(this::isPort)
                        .forEach(port -> names.add(String.valueOf(port.getFileName())));
            }
        }
        return names;
    }

    private boolean isPort(Path folder) {
        return revisions.containsKey(folder) || machine.isFile(folder.resolve(Manifest.FILE_NAME));
    }

    private PortRevision load(Path folder) {
        return revisions.computeIfAbsent(
                folder,
                port -> new PortRevision(
                        ManifestReader.portIn(port),
                        new LocalFolder(port, machine::watch),
                        PortOrigin.overlay("overlay " + port)));
    }
}
