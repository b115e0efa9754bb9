package dev.nativeports.publish;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.registry.FolderRegistry;
import dev.nativeports.registry.GitTreeHash;
import dev.nativeports.registry.IndexFiles;
import dev.nativeports.registry.PortFiles;
import dev.nativeports.registry.VersionEntry;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * A registry's working folder: {@code ports/}, the index, and the recorded versions in {@code registry-index/history/}.
 */
public final class RegistryFolder {

    private final Path root;
    private final Machine machine;
    private final Commands commands;
    private final Store store;

    public RegistryFolder(Path root, Machine machine, Commands commands, Store store) {
        if (!Files.isDirectory(root.resolve(FolderRegistry.PORTS))
                && !Files.isRegularFile(IndexFiles.in(root).baselineFile())) {
            throw new PortException(ErrorKind.INVALID_REQUEST, root + " is not a registry: it has no ports folder")
                    .hint("run the goal beside ports/, or pass ", Hint.option("registry", "FOLDER"));
        }
        this.root = root;
        this.machine = machine;
        this.commands = commands;
        this.store = store;
    }

    /** Work on a version's files, which may be there only meanwhile. */
    interface Use {
        void accept(Path folder) throws IOException;
    }

    IndexFiles index() {
        return IndexFiles.in(root);
    }

    Path port(String name) {
        return root.resolve(FolderRegistry.PORTS).resolve(name);
    }

    Path history(String name, String gitTree) {
        return FolderRegistry.history(root, name, gitTree);
    }

    /** The folders of {@code ports/} that hold a manifest, sorted. */
    List<String> ports() {
        return children(root.resolve(FolderRegistry.PORTS)).stream()
                .filter(name -> Files.isRegularFile(port(name).resolve(Manifest.FILE_NAME)))
                .toList();
    }

    /** The trees in {@code registry-index/history/}, each as {@code port/tree}. */
    List<String> keptTrees() {
        Path history = root.resolve(FolderRegistry.HISTORY);
        return children(history).stream()
                .flatMap(name -> children(history.resolve(name)).stream().map(tree -> name + "/" + tree))
                .toList();
    }

    /** The manifest in {@code ports/}, which must have its folder's name. */
    Manifest manifest(String name) {
        Manifest manifest = ManifestReader.portIn(port(name));
        manifest.requireName(name, port(name));
        return manifest;
    }

    /** The tree hash of a recorded version. */
    String tree(VersionEntry entry) {
        return entry.path() == null
                ? Objects.requireNonNull(entry.gitTree())
                : GitTreeHash.of(root.resolve(entry.path()));
    }

    /** Finds exactly the recorded files of a version. A registry that vcpkg kept has its old ones only in git. */
    void withFiles(String name, VersionEntry entry, Use use) {
        try {
            String tree = tree(entry);
            Path kept = entry.path() == null ? history(name, tree) : root.resolve(entry.path());
            if (Files.isDirectory(kept)) {
                use.accept(verified(kept, name, entry, tree));
            } else if (Files.isDirectory(port(name))
                    && GitTreeHash.of(port(name)).equals(tree)) {
                use.accept(port(name));
            } else {
                fromGit(name, entry, tree, use);
            }
        } catch (IOException e) {
            throw PortException.io("read " + name + " " + entry.version(), e);
        }
    }

    private void fromGit(String name, VersionEntry entry, String tree, Use use) throws IOException {
        Path scratch = store.scratch("history");
        try {
            Path zip = scratch.resolve("tree.zip");

            if (!archive(tree, zip)) {
                throw new PortException(
                                ErrorKind.INVALID_MANIFEST,
                                "the files of " + name + " " + entry.version() + " are neither in "
                                        + history(name, tree) + " nor in git")
                        .hint("restore that folder; in a shallow clone, git fetch --unshallow may bring them");
            }
            PortFiles.unzip(zip, scratch.resolve(name));
            use.accept(verified(scratch.resolve(name), name, entry, tree));
        } finally {
            Trees.delete(scratch);
        }
    }

    /** Writes a tree as a zip file; false when there is no git, or it lacks the tree. */
    private boolean archive(String tree, Path zip) {
        if (machine.which("git").isEmpty()) {
            return false;
        }
        // In a subfolder of a repository, git would archive only that subfolder of the tree.
        Commands.Result found = commands.run(
                Command.of("git", "rev-parse", "--absolute-git-dir").in(root));
        String gitDir = "--git-dir=" + found.out().strip();
        Command archive = Command.of(
                "git", gitDir, "-c", "core.autocrlf=false", "archive", "--format=zip", "--output=" + zip, tree);
        return found.ok() && commands.run(archive.in(zip.resolveSibling(""))).ok();
    }

    private static Path verified(Path folder, String name, VersionEntry entry, String tree) {
        if (!GitTreeHash.of(folder).equals(tree)) {
            throw new PortException(
                            ErrorKind.HASH_MISMATCH,
                            "the recorded files of " + name + " " + entry.version() + " were changed in " + folder)
                    .hint("restore them; a change to a port needs a new version or port-version");
        }
        return folder;
    }

    private List<String> children(Path folder) {
        return machine.list(folder).stream()
                .filter(Files::isDirectory)
                .map(child -> String.valueOf(child.getFileName()))
                .toList();
    }
}
