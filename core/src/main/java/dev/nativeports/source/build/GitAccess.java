package dev.nativeports.source.build;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.format.archive.Archives;
import dev.nativeports.net.GitClone;
import dev.nativeports.net.Mirror;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.secret.Urls;
import dev.nativeports.store.Store;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Gets commits into the cache's clones, from their repositories or from the mirror. */
public final class GitAccess {

    private final Commands commands;
    private final Store store;
    private final @Nullable Mirror mirror;
    private final Log log;
    private final Machine machine;

    /**
     * @param mirror when present, it answers in place of them
     */
    public GitAccess(Commands commands, Store store, @Nullable Mirror mirror, Log log, Machine machine) {
        this.commands = commands;
        this.store = store;
        this.mirror = mirror;
        this.log = log;
        this.machine = machine;
    }

    boolean isCloned(String repository, String commit) {
        return machine.which("git").isPresent()
                && cloneOf(repository).commit(commit).isPresent();
    }

    /** A clone that has the commit. {@code coordinates} are the commit's in a mirror, and {@code label} names it in errors. */
    GitClone cloneWith(String repository, String commit, String coordinates, String label) {
        GitClone clone = cloneOf(repository);
        if (clone.commit(commit).isEmpty()) {
            if (mirror == null) {
                clone.fetch(repository, commit);
            } else {
                clone.fetchFrom(mirror, coordinates, label, commit);
            }
        }
        return clone;
    }

    /** Fetches a commit, tag or branch from its repository, and returns the commit's whole hash. */
    public String resolve(String repository, String reference) {
        GitClone clone = cloneOf(repository);
        try {
            return clone.fetch(repository, reference);
        } catch (PortException e) {
            if (e.kind() != ErrorKind.DOWNLOAD_FAILED || !reference.matches("[0-9a-fA-F]{4,40}")) {
                throw e;
            }
            // No server takes the start of a hash, and some take only the hash of a branch's tip.
            clone.fetch(repository, "HEAD");
            return clone.commit(reference)
                    .orElseThrow(() -> new PortException(
                                    ErrorKind.DOWNLOAD_FAILED,
                                    Urls.redacted(repository) + " has no commit " + reference
                                            + " on its default branch")
                            .hint("check that it was pushed, and give its whole hash, or a tag or branch"));
        }
    }

    /** Writes the files of a commit that has been fetched into a new folder, and returns that. */
    public Path checkOut(String repository, String commit, Path folder) {
        Path tar = folder.resolveSibling("commit.tar");
        cloneOf(repository).archive(commit, tar);
        Archives.unpack(tar, folder);
        return folder;
    }

    private GitClone cloneOf(String repository) {
        return GitClone.of(repository, commands, store, log);
    }
}
