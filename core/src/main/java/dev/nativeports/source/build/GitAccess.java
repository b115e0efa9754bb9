package dev.nativeports.source.build;

import dev.nativeports.api.Log;
import dev.nativeports.net.GitClone;
import dev.nativeports.net.Mirror;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Store;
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

    private GitClone cloneOf(String repository) {
        return GitClone.of(repository, commands, store, log);
    }
}
