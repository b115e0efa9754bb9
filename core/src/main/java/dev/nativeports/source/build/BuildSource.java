package dev.nativeports.source.build;

import dev.nativeports.api.Log;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.Download;
import dev.nativeports.net.Transport;
import dev.nativeports.platform.Linkage;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.FieldRule;
import dev.nativeports.port.portfile.PortfileRules;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.port.portfile.TextRule;
import dev.nativeports.process.Machine;
import dev.nativeports.source.EntryConsistencyCheck;
import dev.nativeports.source.PinnedFile;
import dev.nativeports.source.PinnedFileFetcher;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.RecipeRequest;
import dev.nativeports.source.Source;
import dev.nativeports.source.apt.AptAccess;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Source code, from an archive, the distribution's source package, a git commit or a folder. */
public final class BuildSource implements Source<BuildEntry> {
    public static final SourceKind KIND = new SourceKind("build");

    /** The keys that name other code than an archive, the one that wins first. */
    private static final List<String> NOT_ARCHIVES = List.of("aptSource", "git", "folder");

    private final SourceBuilder builder;
    private final AptAccess apt;
    private final GitAccess git;
    private final Transport transport;
    private final Log log;
    private final Machine machine;

    public BuildSource(
            SourceBuilder builder, AptAccess apt, GitAccess git, Transport transport, Log log, Machine machine) {
        this.builder = builder;
        this.apt = apt;
        this.git = git;
        this.transport = transport;
        this.log = log;
        this.machine = machine;
    }

    @Override
    public SourceKind kind() {
        return KIND;
    }

    @Override
    public Class<BuildEntry> entryType() {
        return BuildEntry.class;
    }

    @Override
    public List<FieldRule> rules() {
        return PinnedFile.rulesWith(
                TextRule.oneOf(Stream.of(BuildSystem.values()).map(Json::id).toArray(String[]::new))
                        .requiredAt("system"),
                AptAccess.PACKAGE.requiredAt("aptSource"),
                GitCode.REPOSITORY.requiredAt("git"),
                GitCode.COMMIT.requiredAt("commit"),
                PortfileRules.RELATIVE_PATH.advisedAt("subfolder", "patches.*"));
    }

    @Override
    public void check(JsonValue entry, Findings findings) {
        if (NOT_ARCHIVES.stream().noneMatch(key -> JsonPaths.has(entry, key))) {
            PinnedFile.check(entry, findings);
        }
        if (JsonPaths.has(entry, "git") != JsonPaths.has(entry, "commit")) {
            findings.at(entry, "\"git\" and \"commit\" go together")
                    .hint("name the repository, and the commit as git rev-parse prints it");
        }
    }

    @Override
    public void checkConsistency(JsonValue entry, EntryConsistencyCheck consistency) {
        if (!JsonPaths.has(entry, "aptSource")) {
            consistency.meetsMinimum(entry, consistency.portVersion());
            consistency.isOfThePortsVersion(entry);
        }
        List<String> stated =
                NOT_ARCHIVES.stream().filter(key -> JsonPaths.has(entry, key)).toList();
        if (stated.size() > 1 || (stated.size() == 1 && PinnedFile.isLocated(entry))) {
            String unused = stated.size() > 1 ? "\"" + stated.get(1) + "\"" : "an archive";
            consistency
                    .report(
                            entry.require(stated.get(0)),
                            "the entry also names " + unused + ", which would never be used")
                    .hint("make them two entries");
        }
        JsonPaths.strings(entry, "patches.*").forEach(consistency::requireFile);
        BuildSpec.checkOptions(entry, consistency);
    }

    @Override
    public Recipe recipe(BuildEntry entry, RecipeRequest request) {
        SourceCode code = code(entry, request.need().port());
        return builder.recipe(new BuildSpec(
                entry,
                code,
                request.need(),
                request.linkage(),
                request.dependencies(),
                request.ports(),
                request.index(),
                new ConcurrentHashMap<>()));
    }

    @Override
    public boolean pins(BuildEntry entry) {
        return entry.aptSource() == null && entry.folder() == null;
    }

    @Override
    public List<Download> pinned(BuildEntry entry, Port port) {
        return code(entry, port).origins();
    }

    private SourceCode code(BuildEntry entry, Port port) {
        if (entry.aptSource() != null) {
            return new PackageCode(port.name(), entry.aptSource(), apt.sourcePackage(entry.aptSource()), machine);
        } else if (entry.git() != null) {
            return new GitCode(port, entry.git(), Objects.requireNonNull(entry.commit()), git);
        } else if (entry.folder() != null) {
            return new FolderCode(
                    port,
                    builder.read(port.folder().path().resolve(entry.folder()).normalize()));
        }
        return new ArchiveCode(new PinnedFileFetcher(transport, log, port, entry));
    }

    @Override
    public List<Linkage> usualLinkages() {
        return List.of(Linkage.values());
    }

    @Override
    public boolean isPlatformNeutral() {
        return true;
    }
}
