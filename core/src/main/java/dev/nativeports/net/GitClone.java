package dev.nativeports.net;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.secret.Urls;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;

/**
 * A bare copy of a git repository in the cache, reached through the user's git so that its credentials apply. It only
 * ever gains objects, which git keeps safe between processes.
 */
public final class GitClone {
    /** Keeps an archive's files exactly as the commit has them. */
    private static final String ATTRIBUTES =
            "* -export-ignore -export-subst -text -ident -filter -working-tree-encoding\n";

    private final Path folder;
    private final Commands commands;
    private final Store store;
    private final Log log;

    public GitClone(Path folder, Commands commands, Store store, Log log) {
        this.folder = folder;
        this.commands = commands;
        this.store = store;
        this.log = log;
    }

    public static GitClone of(String repository, Commands commands, Store store, Log log) {
        String name = Hashes.sha256(repository).substring(0, 20);
        Path folder = store.root().resolve("git-clones-v1").resolve(name);
        store.markUsed(folder);
        return new GitClone(folder, commands, store, log);
    }

    /** Whether a repository is on this machine, so that it can be read offline. */
    public static boolean isLocal(String repository) {
        return repository.startsWith("file:") || !repository.matches("[^/\\\\]{2,}:.*");
    }

    /** Whether git takes a text for the name of a branch, a tag or a commit, and not for an option or a pattern. */
    public static boolean isReference(String text) {
        return text.matches("[^-+\\s:*\\p{Cntrl}][^\\s:*\\p{Cntrl}]*");
    }

    /** The commit that a name stands for here, if this copy has it. */
    public Optional<String> commit(String name) {
        if (!exists()) {
            return Optional.empty();
        }
        Commands.Result result = commands.run(git("rev-parse", "--quiet", "--verify", name + "^{commit}"));
        return result.ok() ? Optional.of(result.out().strip()) : Optional.empty();
    }

    /** The commit that the last fetch of a reference brought. */
    public Optional<String> lastFetched(String reference) {
        return commit(localName(reference));
    }

    public boolean has(String object) {
        return exists() && commands.run(git("cat-file", "-e", object)).ok();
    }

    /** Fetches a reference or a commit, with its history, and returns the commit. */
    public String fetch(String repository, String reference) {
        create();
        // A reference of its own, as other builds may be fetching too.
        String mine = "refs/fetching/" + UUID.randomUUID();
        String shown = Urls.redacted(repository);
        log.progress("fetching " + shown);
        // The URL goes by a variable, so that a password in it is in no command line that gets logged.
        Command fetch = git(
                        "--config-env=remote.registry.url=NATIVEPORTS_REGISTRY_URL",
                        "fetch",
                        "--quiet",
                        "--no-tags",
                        "--no-write-fetch-head",
                        "--update-shallow",
                        "registry",
                        "+" + reference + ":" + mine)
                .env("NATIVEPORTS_REGISTRY_URL", repository)
                .env("GIT_TERMINAL_PROMPT", "0")
                .within(Duration.ofMinutes(30));
        Commands.Result result = commands.run(fetch);
        if (!result.ok()) {
            throw new PortException(ErrorKind.DOWNLOAD_FAILED, "git could not fetch " + reference + " from " + shown)
                    .evidence(result.lastLines(10).stream().map(Urls::redacted).toList())
                    .hint("make \"git ls-remote " + shown + "\" work with no prompt; git's own credentials are used");
        }
        String commit = commit(mine)
                .orElseThrow(() ->
                        new PortException(ErrorKind.DOWNLOAD_FAILED, reference + " in " + shown + " is not a commit"));
        keep(localName(reference), commit);
        commands.run(git("update-ref", "-d", mine));
        return commit;
    }

    /** Writes a tree as an archive, whose format the file's name gives: {@code .zip} or {@code .tar}. */
    public void archive(String tree, Path file) {
        commands.check(git("archive", "--output=" + file, tree), "read " + tree + " from a git repository");
    }

    /** Writes each port's manifest at a commit as a zip file; false when the commit has none in {@code ports/}. */
    public boolean archiveManifests(String commit, Path zip) {
        return commands.run(git("archive", "--format=zip", "--output=" + zip, commit, ":(glob)ports/*/vcpkg.json"))
                .ok();
    }

    /** Puts commits and their history into a mirror, as one file for {@link #fetchFrom}. */
    public void copyTo(Mirror mirror, String coordinates, List<String> commits) {
        Io.run("pack a git repository", () -> {
            Path scratch = store.scratch("bundle");
            try {
                bundle(commits, scratch.resolve("commits.bundle"));
                mirror.putWrapped(coordinates, scratch.resolve("commits.bundle"));
            } finally {
                Trees.delete(scratch);
            }
        });
    }

    /** Fetches a commit from what {@link #copyTo} wrote. {@code name} says what that is, for an error. */
    public void fetchFrom(Mirror mirror, String coordinates, String name, String commit) {
        Io.run("unpack " + name, () -> {
            Path scratch = store.scratch("bundle");
            try {
                fetch(mirror.getWrapped(coordinates, name, scratch).toString(), localName(commit));
            } finally {
                Trees.delete(scratch);
            }
        });
    }

    private void bundle(List<String> commits, Path file) {
        List<String> arguments = new ArrayList<>(List.of("bundle", "create", "--quiet", file.toString()));
        for (String commit : new TreeSet<>(commits)) {
            keep(localName(commit), commit);
            arguments.add(localName(commit));
        }
        commands.check(git(arguments.toArray(String[]::new)).within(Duration.ofMinutes(30)), "pack a git repository");
    }

    private static String localName(String reference) {
        return "refs/kept/" + Hashes.sha256(reference).substring(0, 20);
    }

    /** A failure means that another build is setting the same name. */
    private void keep(String name, String commit) {
        commands.run(git("update-ref", name, commit));
    }

    private boolean exists() {
        return Files.isRegularFile(folder.resolve("HEAD"))
                && Files.isDirectory(folder.resolve("objects"))
                && Files.isDirectory(folder.resolve("refs"));
    }

    private void create() {
        if (exists()) {
            return;
        }
        try {
            Path stage = store.scratch("git");
            try {
                commands.check(
                        isolated(Command.of("git", "init", "--quiet", "--bare", "--template=", stage.toString())),
                        "make a git repository in the cache");
                Trees.write(stage.resolve("info/attributes"), ATTRIBUTES);
                Files.createDirectories(Objects.requireNonNull(folder.getParent()));
                if (Files.exists(folder) && !exists()) {
                    Trees.delete(folder);
                }
                Trees.rename(stage, folder);
            } finally {
                Trees.delete(stage);
            }
        } catch (IOException e) {
            if (!exists()) {
                throw PortException.io("write " + folder, e);
            }
        }
    }

    private Command git(String... arguments) {
        List<String> all = new ArrayList<>(
                List.of("git", "--git-dir=" + folder, "-c", "gc.auto=0", "-c", "maintenance.auto=false"));
        all.addAll(List.of(arguments));
        return isolated(Command.of(all));
    }

    /** A build that runs in a git hook inherits variables which point at the project's repository. */
    private static Command isolated(Command command) {
        return command.env("GIT_DIR", "")
                .env("GIT_WORK_TREE", "")
                .env("GIT_INDEX_FILE", "")
                .env("GIT_OBJECT_DIRECTORY", "");
    }
}
