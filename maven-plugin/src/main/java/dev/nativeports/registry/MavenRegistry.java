package dev.nativeports.registry;

import dev.nativeports.fetch.Transport;
import dev.nativeports.model.ErrorKind;
import dev.nativeports.model.PortException;
import dev.nativeports.model.Settings;
import dev.nativeports.model.vcpkg.Recipe;
import dev.nativeports.model.vcpkg.Version;
import dev.nativeports.process.Services;
import dev.nativeports.store.Hashes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A registry that {@code publish} deployed: one zip file, read in place in Maven's local repository. */
final class MavenRegistry implements Registry {
    private final Path zip;
    private final FolderRegistry content;

    MavenRegistry(
            RegistrySpec spec, @Nullable String locked, Settings settings, Services services, Transport transport) {
        String coordinates = spec.coordinates().replaceFirst(":([^:]*)$", ":zip:$1");
        this.zip = services.machine().watch(transport.artifact(coordinates));
        if (coordinates.endsWith("-SNAPSHOT")) {
            services.machine().unrepeatable();
        }
        String label = "the registry " + spec.coordinates();
        if (locked != null && !locked.equals(hash())) {
            throw new PortException(ErrorKind.HASH_MISMATCH, label + " is not the one that the lock file records")
                    .evidence("expected " + locked)
                    .evidence("found    " + hash() + " in " + zip)
                    .hint("if it was published again on purpose, run nativeports:lock; if not, delete that file");
        }
        this.content = new FolderRegistry(ZipFolders.open(zip), spec.baseline(), label, file -> {});
    }

    @Override
    public String label() {
        return content.label();
    }

    @Override
    public Set<String> ports() {
        return content.ports();
    }

    @Override
    public Optional<Version> baseline(String port) {
        return content.baseline(port);
    }

    @Override
    public List<VersionEntry> entries(String port) {
        return content.entries(port);
    }

    @Override
    public Recipe recipe(String port, VersionEntry entry) {
        Recipe recipe = content.recipe(port, entry);
        if (!recipe.folder().contentHash().equals(entry.gitTree())) {
            throw new PortException(
                            ErrorKind.HASH_MISMATCH,
                            "the files of " + port + " " + entry.version() + " in " + label()
                                    + " were changed after it was published")
                    .evidence("its index has the tree " + entry.gitTree() + ", the files are "
                            + recipe.folder().contentHash())
                    .hint("delete " + zip + " to fetch it again; if that does not help, tell the registry's owner");
        }
        return recipe;
    }

    @Override
    public Optional<String> revision() {
        return Optional.of(hash());
    }

    private String hash() {
        return "sha256:" + Hashes.sha256(zip);
    }
}
