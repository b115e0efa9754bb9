package dev.nativeports.source.conda;

import dev.nativeports.api.Hint;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.FieldRule;
import dev.nativeports.port.portfile.PortfileRules;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.port.portfile.TextRule;
import dev.nativeports.process.Machine;
import dev.nativeports.source.ClientSurvey;
import dev.nativeports.source.EntryConsistencyCheck;
import dev.nativeports.source.PackageClients;
import dev.nativeports.source.PinnedFile;
import dev.nativeports.source.PrivateSonames;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.RecipeRequest;
import dev.nativeports.source.Source;
import dev.nativeports.source.SourceEntry;
import dev.nativeports.source.SourcesCheck;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Pinned packages of conda-forge. */
public final class CondaSource implements Source<CondaEntry> {
    public static final SourceKind KIND = new SourceKind("conda");
    public static final TextRule SPEC = TextRule.matching("\\w[\\w.-]*=[\\w.+!]+=[\\w.+]+", "name=version=build");

    private final CondaClient client;
    private final Path cache;

    public CondaSource(CondaClient client, Path cache) {
        this.client = client;
        this.cache = cache;
    }

    Triplet host() {
        return client.host();
    }

    @Override
    public SourceKind kind() {
        return KIND;
    }

    @Override
    public Class<CondaEntry> entryType() {
        return CondaEntry.class;
    }

    @Override
    public List<FieldRule> rules() {
        List<FieldRule> rules = new ArrayList<>(PinnedFile.hashRules(256, "packages.*.sha256"));
        rules.add(SPEC.requiredAt("packages.*.spec"));
        rules.add(TextRule.matching("\\w+-\\w+", "an architecture and a system, such as x64-linux")
                .requiredAt("platform"));
        rules.add(PrivateSonames.SONAME.advisedAt("privateLibraries.*"));
        rules.add(PortfileRules.RELATIVE_PATH.requiredAt("scripts.*"));
        return rules;
    }

    @Override
    public void check(JsonValue entry, Findings findings) {
        if (JsonPaths.has(entry, "solve") && !JsonPaths.has(entry, "packages")) {
            findings.at(entry, "the entry is not pinned yet").hint(Hint.goal("pin"), " writes its \"packages\"");
        } else {
            PackageClients.requirePackages(entry, findings);
        }
    }

    @Override
    public void checkConsistency(JsonValue entry, EntryConsistencyCheck consistency) {
        Optional<String> first =
                JsonPaths.texts(entry, "packages.*.spec").stream().findFirst();
        consistency.meetsMinimum(entry, first.flatMap(CondaPackage::versionIn).orElse(null));
        JsonPaths.strings(entry, "packages.*.feature")
                .forEach(feature -> consistency.feature(feature, feature.string()));
        JsonPaths.strings(entry, "scripts.*").forEach(consistency::requireFile);
    }

    @Override
    public Recipe recipe(CondaEntry entry, RecipeRequest request) {
        List<CondaPackage> packages = entry.packages().stream()
                .filter(one -> SourceEntry.withFeature(one.feature(), request.need()))
                .toList();
        Map<String, byte[]> scripts = new TreeMap<>();
        entry.scripts()
                .forEach((path, name) ->
                        scripts.put(path, SourcesCheck.portFile(request.need().port(), "a script", name)));
        return new CondaRecipe(
                request.need().name(), entry, scripts, CondaFetcher.of(client, entry.platform(), packages), cache);
    }

    /** The recipe of packages that the plugin itself pins. */
    Recipe toolRecipe(String name, CondaEntry entry) {
        return new CondaRecipe(
                name, entry, Map.of(), CondaFetcher.of(client, entry.platform(), entry.packages()), cache);
    }

    @Override
    public List<Download> pinned(CondaEntry entry, Port port) {
        return CondaFetcher.of(client, entry.platform(), entry.packages()).downloads();
    }

    @Override
    public ClientSurvey clients(Machine machine) {
        return client.survey();
    }
}
