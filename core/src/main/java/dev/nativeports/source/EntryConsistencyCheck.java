package dev.nativeports.source;

import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.PortDeclarations;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a source entry against the rest of its port, such as its version, features and files. */
public final class EntryConsistencyCheck {

    private static final Pattern VERSION = Pattern.compile("(?:^|[-_:/])v?([0-9]+(?:[.][0-9]+)+)");

    private final PortDeclarations port;
    private final @Nullable String minimum;
    private final Findings findings;

    /**
     * @param minimum the portfile's
     */
    public EntryConsistencyCheck(PortDeclarations port, @Nullable String minimum, Findings findings) {
        this.port = port;
        this.minimum = minimum;
        this.findings = findings;
    }

    public @Nullable String portVersion() {
        return port.version();
    }

    public Set<String> dependencies() {
        return port.dependencies();
    }

    /** Reports a problem that only the entry's own source can see. */
    public PortException report(JsonValue place, String problem) {
        return findings.at(place, problem);
    }

    /** Checks that a name is one of the known ones, which {@code what} describes. */
    public void requireAmong(JsonValue place, String name, Collection<String> known, String what) {
        findings.requireAmong(place, name, known, what);
    }

    /** Checks that the port has the file which a value names. */
    public void requireFile(JsonValue name) {
        port.requireFile(name, findings);
    }

    void onAnyEntry(JsonValue entry) {
        JsonPaths.strings(entry, "platform").forEach(platform -> platform(platform, platform.string()));
        JsonPaths.strings(entry, "feature").forEach(feature -> feature(feature, feature.string()));
        JsonPaths.select(entry, "facts")
                .forEach(facts -> JsonPaths.members(facts)
                        .forEach((name, place) ->
                                findings.requireAmong(place, name, port.dependencies(), PortDeclarations.DEPENDENCY)));
    }

    /** {@code otherwise} is the version of an entry that states none. */
    public void meetsMinimum(JsonValue entry, @Nullable String otherwise) {
        String version = JsonPaths.texts(entry, "version").stream().findFirst().orElse(otherwise);
        if (minimum != null && version != null && !LibraryVersions.atLeast(version, minimum)) {
            findings.at(
                    entry,
                    "its version " + version + " is below the minimum " + minimum + ", so it would never be used");
        }
    }

    /** Finds an entry that is offered as the port's version, while the name of its file has another. */
    public void isOfThePortsVersion(JsonValue entry) {
        String version = port.version();
        for (JsonValue place : Stream.of("urls.*", "coordinates")
                .flatMap(path -> JsonPaths.strings(entry, path).stream())
                .toList()) {
            List<String> named = VERSION.matcher(place.string().replaceFirst("^\\w+://[^/]*", ""))
                    .results()
                    .map(found -> found.group(1))
                    .toList();
            boolean inFileName =
                    VERSION.matcher(place.string().replaceFirst(".*/", "")).find();
            if (version != null
                    && !JsonPaths.has(entry, "version")
                    && inFileName
                    && named.stream().noneMatch(other -> LibraryVersions.agree(other, version))) {
                findings.at(
                                place,
                                "this is a file of " + named.get(named.size() - 1)
                                        + ", but it would be offered as the port's version " + version)
                        .hint("pin the file of " + version + ", or give the entry its own \"version\"");
            }
        }
    }

    public void platform(JsonValue place, String platform) {
        for (String word : platform.split("-", -1)) {
            if (!word.equals("musl")) {
                findings.requireAmong(place, word, Triplet.words(), "an architecture or a system");
            }
        }
    }

    public void feature(JsonValue place, String feature) {
        findings.requireAmong(place, feature.replaceFirst("^!", ""), port.features(), PortDeclarations.FEATURE);
    }
}
