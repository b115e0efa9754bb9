package dev.nativeports.source.archive;

import dev.nativeports.api.Log;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.Download;
import dev.nativeports.net.Transport;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.FieldRule;
import dev.nativeports.port.portfile.PortfileRules;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.EntryConsistencyCheck;
import dev.nativeports.source.PinnedFile;
import dev.nativeports.source.PinnedFileFetcher;
import dev.nativeports.source.PrivateSonames;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.RecipeRequest;
import dev.nativeports.source.Source;
import java.util.List;

/** Prebuilt archives. */
public final class ArchiveSource implements Source<ArchiveEntry> {
    public static final SourceKind KIND = new SourceKind("archive");

    private final Transport transport;
    private final Log log;

    public ArchiveSource(Transport transport, Log log) {
        this.transport = transport;
        this.log = log;
    }

    @Override
    public SourceKind kind() {
        return KIND;
    }

    @Override
    public Class<ArchiveEntry> entryType() {
        return ArchiveEntry.class;
    }

    @Override
    public List<FieldRule> rules() {
        return PinnedFile.rulesWith(
                PortfileRules.RELATIVE_PATH.advisedAt("subfolder"),
                PrivateSonames.SONAME.advisedAt("privateLibraries.*"));
    }

    @Override
    public void check(JsonValue entry, Findings findings) {
        PinnedFile.check(entry, findings);
    }

    @Override
    public void checkConsistency(JsonValue entry, EntryConsistencyCheck consistency) {
        consistency.meetsMinimum(entry, consistency.portVersion());
        consistency.isOfThePortsVersion(entry);
    }

    @Override
    public Recipe recipe(ArchiveEntry entry, RecipeRequest request) {
        Port port = request.need().port();
        return new ArchiveRecipe(port.name(), entry, new PinnedFileFetcher(transport, log, port, entry));
    }

    @Override
    public List<Download> pinned(ArchiveEntry entry, Port port) {
        return new PinnedFileFetcher(transport, log, port, entry).downloads();
    }
}
