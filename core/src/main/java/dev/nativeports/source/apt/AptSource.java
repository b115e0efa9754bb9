package dev.nativeports.source.apt;

import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.LibraryPin;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.FieldRule;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.source.ClientSurvey;
import dev.nativeports.source.PackageClients;
import dev.nativeports.source.Recipe;
import dev.nativeports.source.RecipeRequest;
import dev.nativeports.source.Source;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The distribution's binary packages. */
public final class AptSource implements Source<AptEntry> {
    public static final SourceKind KIND = new SourceKind("apt");
    private static final Pattern DEB =
            Pattern.compile("^pkg:deb/[^/]+/((?:[\\w.-]|%2B)+)@((?:[\\w.~:-]|%\\p{XDigit}{2})+)");

    private final AptAccess apt;

    public AptSource(AptAccess apt) {
        this.apt = apt;
    }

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
        return apt.recipe(request.need(), entry, locked(request.need().pin(), entry));
    }

    /** The versions of the packages that the lock file has for the library, if it was this entry's or the same on the machine. */
    private static Map<String, String> locked(@Nullable LibraryPin pin, AptEntry entry) {
        Map<String, String> versions = new TreeMap<>();
        Stream.ofNullable(pin)
                .flatMap(library -> library.packages().stream())
                .flatMap(purl -> DEB.matcher(purl).results())
                .forEach(found -> versions.put(decoded(found.group(1)), decoded(found.group(2))));
        return versions.containsKey(entry.packages().get(0))
                        && versions.keySet().stream().allMatch(AptAccess.PACKAGE::accepts)
                ? versions
                : Map.of();
    }

    private static String decoded(String part) {
        return URLDecoder.decode(part, StandardCharsets.UTF_8);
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
    public ClientSurvey clients(Machine machine) {
        ClientSurvey.Client client = new ClientSurvey.Client(
                AptFetcher.CLIENT, machine.which(AptFetcher.CLIENT).orElse(null));
        return new ClientSurvey(List.of(client), null, List.of());
    }
}
