package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.net.GitClone;
import dev.nativeports.net.Mirror;
import dev.nativeports.port.PortFolder;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A registry in a git repository. The baseline is read at its commit, the version files at the reference, and a port's
 * files from its tree. An entry changes only by being withdrawn, so the origin is asked again for one that is missing, and now and then for withdrawals.
 */
final class GitRegistry extends Registry {
    private static final Bucket TREES = new Bucket("git-trees", 1);

    private final RegistrySpec spec;
    private final Store store;

    private final @Nullable Mirror mirror;
    private final boolean offline;
    private final boolean frozen;
    private final GitClone clone;
    private final OriginChecks checks;
    private final Map<String, IndexFiles> indexes = new HashMap<>();
    private @Nullable String revision;
    private @Nullable String newest;
    private @Nullable String latestKnown;
    private @Nullable Path manifests;

    /**
     * @param locked the revision in the lock file
     * @param strict whether it must stay at that revision
     */
    GitRegistry(
            RegistrySpec spec,
            @Nullable String locked,
            GitClone clone,
            OriginChecks checks,
            Store store,
            @Nullable Mirror mirror,
            boolean offline,
            boolean strict) {
        super("the git registry " + spec.publicLocation(), IndexFiles.DEFAULT_BASELINE);
        this.spec = spec;
        this.store = store;
        this.mirror = mirror;
        this.offline = offline && !GitClone.isLocal(spec.location());
        this.clone = clone;
        this.checks = checks;
        if (locked != null && !IndexFiles.GIT_HASH.matcher(locked).matches()) {
            throw new PortException(ErrorKind.LOCK_DRIFT, "the lock file's revision of " + label() + " is not a commit")
                    .hint("run ", Hint.goal("lock"));
        }
        this.revision = locked;
        this.frozen = locked != null && (strict || mirror != null);
    }

    @Override
    Path baselineFile() {
        return index(spec.baseline()).baselineFile();
    }

    @Override
    IndexFiles indexFor(String port) {
        return index(head());
    }

    @Override
    PortRevision load(String port, VersionEntry entry) {
        String tree = entry.gitTree();
        if (tree == null) {
            throw new PortException(
                            ErrorKind.INVALID_MANIFEST,
                            label() + " lists " + port + " " + entry.version() + " with a \"path\"")
                    .hint("a git registry's entries need a \"git-tree\"");
        }
        Path folder = store.obtain(TREES, CacheKey.of(port).with("tree", tree), stage -> {
                    if (!clone.has(tree)) {
                        require(head());
                    }
                    Path zip = stage.resolve("tree.zip");
                    clone.archive(tree, zip);
                    PortFiles.unzip(zip, stage.resolve(port));
                    Files.delete(zip);
                })
                .resolve(port);
        return new PortRevision(ManifestReader.portIn(folder), new Tree(folder, tree), origin());
    }

    @Override
    Optional<String> withdrawal(String port, VersionEntry entry) {
        if (latestKnown == null) {
            if (!offline && mirror == null) {
                checks.fetchIfDue(spec, this::fetchReference);
            }
            latestKnown = clone.lastFetched(spec.reference()).orElseGet(this::head);
        }
        VersionEntry latest = latestKnown.equals(head())
                ? entry
                : VersionEntry.find(index(latestKnown).entries(port), entry.version())
                        .orElse(entry);
        // With no network, the lock file may be of a later commit than the last that was fetched here.
        return Optional.ofNullable(latest.withdrawn()).or(() -> super.withdrawal(port, entry));
    }

    private record Tree(Path path, String contentHash) implements PortFolder {}

    @Override
    public Optional<String> revision() {
        return Optional.of(head());
    }

    @Override
    boolean refresh() {
        if (offline || frozen) {
            return false;
        }
        String before = revision;
        revision = fetchReference();
        return !revision.equals(before);
    }

    /** A search reads every port, and one run of git for each would take minutes on a large registry. */
    @Override
    Optional<Manifest> preview(String port) {
        if (manifests == null) {
            Path entry = store.obtain(TREES, CacheKey.of("manifests").with("commit", spec.baseline()), stage -> {
                require(spec.baseline());
                if (!clone.archiveManifests(spec.baseline(), stage.resolve("ports.zip"))) {
                    Files.deleteIfExists(stage.resolve("ports.zip"));
                }
            });
            manifests = Files.exists(entry.resolve("ports.zip")) ? ZipFolders.open(entry.resolve("ports.zip")) : entry;
        }
        return Optional.of(manifests.resolve(FolderRegistry.PORTS).resolve(port).resolve(Manifest.FILE_NAME))
                .filter(Files::isRegularFile)
                .map(ManifestReader::port);
    }

    @Override
    public void copyTo(Mirror target) {
        require(spec.baseline());
        require(head());
        clone.copyTo(target, bundleCoordinates(head()), List.of(spec.baseline(), head()));
    }

    private String bundleCoordinates(String commit) {
        return Mirror.coordinates("git-registry", Hashes.sha256(spec.baseline() + " " + commit));
    }

    private String head() {
        if (revision == null) {
            revision = clone.lastFetched(spec.reference()).orElseGet(this::fetchReference);
        }
        return revision;
    }

    private String fetchReference() {
        if (newest == null) {
            newest = fetch(spec.reference());
        }
        return newest;
    }

    private String fetch(String reference) {
        if (offline) {
            throw new PortException(
                            ErrorKind.OFFLINE,
                            Message.of(
                                    "the cache lacks " + reference + " of " + label() + ", and ",
                                    Hint.Term.TOOL,
                                    " is offline"))
                    .hint("run the build once without ", Hint.Term.OFFLINE_SWITCH);
        }
        return clone.fetch(spec.location(), reference);
    }

    /** Makes sure that the clone has a commit, which need not lie on the reference. */
    private void require(String commit) {
        if (clone.commit(commit).isPresent()) {
            return;
        }
        if (mirror != null && revision != null) {
            clone.fetchFrom(mirror, bundleCoordinates(revision), label(), commit);
            return;
        }
        if (!offline) {
            fetchReference();
        }
        if (clone.commit(commit).isEmpty()) {
            fetch(commit);
        }
    }

    private IndexFiles index(String commit) {
        return indexes.computeIfAbsent(commit, key -> {
            Path entry = store.obtain(TREES, CacheKey.of("index").with("commit", commit), stage -> {
                require(commit);
                String folder = Stream.of(IndexFiles.VCPKG_FOLDER, IndexFiles.FOLDER)
                        .filter(name -> clone.has(commit + ":" + name + "/baseline.json"))
                        .findFirst()
                        .orElseThrow(() -> new PortException(
                                        ErrorKind.NO_REGISTRY, label() + " has no index at " + commit)
                                .hint("commit versions/ or registry-index/, and name that commit as the baseline"));
                clone.archive(commit + ":" + folder, stage.resolve("index.zip"));
            });
            return new IndexFiles(ZipFolders.open(entry.resolve("index.zip")));
        });
    }
}
