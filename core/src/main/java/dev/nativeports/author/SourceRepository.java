package dev.nativeports.author;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.LibraryOrigin;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.GitClone;
import dev.nativeports.secret.Urls;
import dev.nativeports.source.build.BuildEntry;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.source.build.GitAccess;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Pins a commit of a git repository, and installs it. */
public final class SourceRepository {
    private final TrialBuilds builds;
    private final GitAccess git;
    private final Store store;
    private final Function<String, Path> path;
    private final boolean offline;
    private final Log log;

    /** {@code path} reads a path as the user wrote it. */
    public SourceRepository(
            TrialBuilds builds, GitAccess git, Store store, Function<String, Path> path, boolean offline, Log log) {
        this.builds = builds;
        this.git = git;
        this.store = store;
        this.path = path;
        this.offline = offline;
        this.log = log;
    }

    /** The name that the end of a repository's address suggests. */
    static String portName(String repository) {
        return repository
                .replaceFirst("[/\\\\]*([.]git)?[/\\\\]*$", "")
                .replaceFirst(".*[/\\\\:]", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
    }

    /** {@code revision} is a commit, a tag or a branch; without one, the repository's default branch is taken. */
    LibraryOrigin install(DerivationInput input, String written, @Nullable String revision, List<String> options) {
        String repository = address(written);
        String reference = revision == null ? "HEAD" : revision;
        if (!GitClone.isReference(reference)) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST, JsonValue.quote(reference) + " is not a commit, tag or branch")
                    .hint("pass one, such as ", Hint.option("commit", "v1.2.0"));
        }
        if (offline && !GitClone.isLocal(repository)) {
            throw new PortException(
                            ErrorKind.OFFLINE,
                            Message.of("could not fetch " + repository + ", because ", Hint.Term.TOOL, " is offline"))
                    .hint("run it without ", Hint.Term.OFFLINE_SWITCH);
        }
        String commit = git.resolve(repository, reference);
        if (!commit.equals(reference)) {
            log.info(reference + " is the commit " + commit + ", which the port pins");
        }
        return Io.get("read " + repository, () -> {
            Path scratch = store.scratch("new");
            try {
                Path top = git.checkOut(repository, commit, scratch.resolve("files"));
                if (Files.exists(top.resolve(".gitmodules"))) {
                    log.warn("the commit has submodules, which are not fetched");
                }
                return builds.install(
                        input,
                        BuildSource.KIND,
                        ways(top, repository, commit, options),
                        new TrialBuilds.Code("its repository", top, List.of(reference), null));
            } finally {
                Trees.delete(scratch);
            }
        });
    }

    private static List<BuildEntry> ways(Path top, String repository, String commit, List<String> options)
            throws IOException {
        List<BuildEntry> ways = TrialBuilds.ways(
                top, (system, subfolder) -> BuildEntry.ofCommit(repository, commit, system, subfolder, options));
        if (!ways.isEmpty()) {
            return ways;
        } else if (Trees.files(top).stream().anyMatch(file -> file.toString().matches(".*[.](c|cc|cpp|cxx)"))) {
            return List.of(BuildEntry.ofCommit(repository, commit, "plain", null, options));
        }
        throw TrialBuilds.noBuildFile(repository + " has no build file and no C or C++ source at " + commit);
    }

    private String address(String written) {
        String address = written;
        if (GitClone.isLocal(written) && !written.startsWith("file:")) {
            Path folder = path.apply(written);
            if (!Files.isDirectory(folder)) {
                throw new PortException(ErrorKind.INVALID_REQUEST, "the repository " + folder + " is not a folder")
                        .hint("give a folder, or an address that git clone takes");
            }
            log.info(
                    "The port names the repository by its path on this machine. Put its URL in \"git\" before you share the port.");
            address = folder.toUri().toASCIIString().replaceFirst("/$", "");
        }
        if (!BuildEntry.isRepository(address) || !Urls.withoutSecrets(address).equals(address)) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST, "a port cannot hold the address " + Urls.redacted(written))
                    .hint(
                            "give an http, https, ssh, git or file address with no password; git's own credentials are used");
        }
        return address;
    }
}
