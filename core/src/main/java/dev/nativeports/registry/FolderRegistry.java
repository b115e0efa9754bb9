package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * A registry that is a tree of files, on disk or in a zip file. A version's files are at its entry's {@code path}. For
 * an entry with a {@code git-tree} they are in {@code ports/<name>} while it is the current one, and always in {@code
 * registry-index/history/<name>/<git-tree>}.
 */
public class FolderRegistry extends Registry {
    public static final String PORTS = "ports";
    public static final String HISTORY = "registry-index/history";

    final Path root;
    private final Consumer<Path> watch;
    private final IndexFiles index;

    /** {@code watch} is told of each file before it is read. */
    FolderRegistry(Path root, String baselineName, String label, Consumer<Path> watch) {
        super(label, baselineName);
        this.root = root;
        this.watch = watch;
        watch.accept(new IndexFiles(root.resolve(IndexFiles.VCPKG_FOLDER)).baselineFile());
        this.index = IndexFiles.in(root);
    }

    public static Path history(Path root, String port, String gitTree) {
        return root.resolve(HISTORY).resolve(port).resolve(gitTree);
    }

    @Override
    Path baselineFile() {
        watch.accept(index.baselineFile());
        return index.baselineFile();
    }

    @Override
    IndexFiles indexFor(String port) {
        watch.accept(index.versionFile(port));
        return index;
    }

    @Override
    PortRevision load(String port, VersionEntry entry) {
        List<Path> places = entry.path() != null
                ? List.of(root.resolve(entry.path()))
                : List.of(
                        history(root, port, Objects.requireNonNull(entry.gitTree())),
                        root.resolve(PORTS).resolve(port));
        for (Path folder : places) {
            Path file = folder.resolve(Manifest.FILE_NAME);
            watch.accept(file);
            if (Files.isRegularFile(file)) {
                Manifest manifest = ManifestReader.port(file);
                if (entry.path() != null || entry.isOf(manifest)) {
                    return new PortRevision(manifest, new LocalFolder(folder, watch), origin());
                }
            }
        }
        throw new PortException(
                        ErrorKind.INVALID_MANIFEST,
                        label() + " lists " + port + " " + entry.version() + " but lacks its files")
                .evidence("there is no " + places.get(0).resolve(Manifest.FILE_NAME))
                .hint(
                        entry.path() == null
                                ? "if only git's history has them, use the registry with the kind \"git\""
                                : "correct the \"path\" in " + index.versionFile(port));
    }
}
