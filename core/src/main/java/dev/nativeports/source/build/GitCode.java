package dev.nativeports.source.build;

import dev.nativeports.api.PortException;
import dev.nativeports.format.purl.PackageUrl;
import dev.nativeports.net.Download;
import dev.nativeports.net.Downloads;
import dev.nativeports.net.GitClone;
import dev.nativeports.net.Mirror;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.TextRule;
import dev.nativeports.process.Command;
import dev.nativeports.secret.Urls;
import dev.nativeports.source.Fetcher;
import dev.nativeports.store.CacheKey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One commit of a git repository. git checks the files against the commit's hash, so no file of it is pinned. */
final class GitCode implements SourceCode, Fetcher {
    static final TextRule REPOSITORY = TextRule.matching(
            "https?://[^/@\\s]+/\\S+|(ssh|git)://(\\w[\\w.-]*@)?\\w[^/@\\s]*/\\S+|\\w[\\w.-]*@\\w[\\w.-]*:\\S+|file:/.+",
            "an http, https, ssh, git or file address with no password");
    static final TextRule COMMIT =
            TextRule.matching("[0-9a-f]{40}", "a commit's whole hash of 40 hex digits; a tag or a branch can move");

    private final Port port;
    private final String repository;
    private final String commit;
    private final GitAccess git;

    GitCode(Port port, String repository, String commit, GitAccess git) {
        this.port = port;
        this.repository = repository;
        this.commit = commit;
        this.git = git;
    }

    @Override
    public String label() {
        return Urls.withoutSecrets(repository) + " at " + commit.substring(0, 12);
    }

    @Override
    public Fetcher fetcher() {
        return this;
    }

    @Override
    public Optional<String> version() {
        return Optional.of(port.version().text());
    }

    @Override
    public CacheKey key(CacheKey base) {
        return base.with("commit", commit);
    }

    @Override
    public List<Download> origins() {
        PackageUrl purl = PackageUrl.of(
                        "generic", "", port.name(), port.version().text())
                .with("vcs_url", "git+" + repository + "@" + commit);
        return List.of(new Download(port.name() + ".git", purl.locked(), "sha1:" + commit));
    }

    @Override
    public List<String> tools() {
        return List.of("git");
    }

    /** There is never a file to download, but only a clone that has the commit needs no network. */
    @Override
    public Optional<List<Download>> known() {
        return git.isCloned(repository, commit) ? Optional.of(List.of()) : Optional.empty();
    }

    @Override
    public List<Download> downloads() {
        return List.of();
    }

    @Override
    public List<Path> fetch(List<Download> wanted, Path scratch) {
        return List.of();
    }

    @Override
    public boolean mayWorkOffline() {
        return GitClone.isLocal(repository);
    }

    @Override
    public List<Download> copyTo(Mirror mirror, Downloads cache) {
        fetched().copyTo(mirror, coordinates(), List.of(commit));
        return origins();
    }

    @Override
    public Path unpack(List<Path> files, Path target, Consumer<Command> run) {
        fetched();
        return git.checkOut(repository, commit, target);
    }

    @Override
    public PortException explain(PortException failure, Path copy, Path build, Path log) {
        return Files.exists(copy.resolve(".gitmodules"))
                ? failure.hint(
                        "the commit has submodules, which are not fetched; if the build needs them, use a release's archive")
                : failure;
    }

    private GitClone fetched() {
        return git.cloneWith(repository, commit, coordinates(), label());
    }

    private String coordinates() {
        return Mirror.coordinates("git-commit", commit);
    }
}
