package dev.nativeports.source.build;

import dev.nativeports.diagnostic.Log;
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
import dev.nativeports.source.EntryAdvice;
import dev.nativeports.source.PinnedFile;
import dev.nativeports.source.PinnedSupply;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.RecipeRequest;
import dev.nativeports.source.Source;
import dev.nativeports.source.Supply;
import dev.nativeports.source.apt.AptAccess;
import java.util.List;
import java.util.stream.Stream;

/** Source code, from an archive or the distribution's source package. */
public record BuildSource(SourceBuilder builder, AptAccess apt, Transport transport, Log log)
        implements Source<BuildEntry> {
    public static final SourceKind KIND = new SourceKind("build");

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
                PortfileRules.RELATIVE_PATH.advisedAt("subfolder", "patches.*"));
    }

    @Override
    public void check(JsonValue entry, Findings findings) {
        if (!JsonPaths.has(entry, "aptSource")) {
            PinnedFile.check(entry, findings);
        }
    }

    @Override
    public void advise(JsonValue entry, EntryAdvice advice) {
        if (!JsonPaths.has(entry, "aptSource")) {
            advice.meetsMinimum(entry, advice.port().version());
        } else if (PinnedFile.isLocated(entry)) {
            advice.findings()
                    .at(entry.require("aptSource"), "the entry also names an archive, which would never be used")
                    .hint("make them two entries");
        }
        JsonPaths.strings(entry, "patches.*").forEach(patch -> advice.port().requireFile(patch, advice.findings()));
        BuildOrder.adviseOnOptions(entry, advice);
    }

    @Override
    public Recipe recipe(BuildEntry entry, RecipeRequest request) {
        String aptSource = entry.aptSource();
        Supply supply = aptSource == null
                ? new PinnedSupply(transport, log, request.need().port(), entry)
                : apt.sourcePackage(aptSource);
        BuildOrder order =
                new BuildOrder(entry, request.need(), request.linkage(), request.dependencies(), request.index());
        return new BuildRecipe(order, supply, builder);
    }

    @Override
    public boolean pins(BuildEntry entry) {
        return entry.aptSource() == null;
    }

    @Override
    public List<Download> pinned(BuildEntry entry, Port port) {
        return new PinnedSupply(transport, log, port, entry).downloads();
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
