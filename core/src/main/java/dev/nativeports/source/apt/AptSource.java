package dev.nativeports.source.apt;

import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.FieldRule;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.PackageClients;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.RecipeRequest;
import dev.nativeports.source.Source;
import java.util.List;

/** The distribution's binary packages. */
public record AptSource(AptAccess apt) implements Source<AptEntry> {
    public static final SourceKind KIND = new SourceKind("apt");

    @Override
    public SourceKind kind() {
        return KIND;
    }

    @Override
    public Class<AptEntry> entryType() {
        return AptEntry.class;
    }

    @Override
    public List<FieldRule> rules() {
        return List.of(AptAccess.PACKAGE.requiredAt("packages.*"));
    }

    @Override
    public void check(JsonValue entry, Findings findings) {
        PackageClients.requirePackages(entry, findings);
    }

    @Override
    public Recipe recipe(AptEntry entry, RecipeRequest request) {
        Triplet target = request.need().triplet();
        AptSupply supply = new AptSupply(apt, entry.packages(), DebianNames.architecture(target.architecture()));
        return new AptRecipe(apt, request.need(), entry, supply);
    }

    @Override
    public boolean pins(AptEntry entry) {
        return false;
    }

    @Override
    public List<Download> pinned(AptEntry entry, Port port) {
        return List.of();
    }

    @Override
    public boolean serves(Triplet target) {
        return target.isLinux();
    }

    @Override
    public List<Linkage> usualLinkages() {
        return List.of(Linkage.values());
    }

    @Override
    public List<String> clients() {
        return List.of(AptSupply.CLIENT);
    }
}
