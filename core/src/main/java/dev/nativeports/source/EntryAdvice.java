package dev.nativeports.source;

import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.PortDeclarations;
import org.jspecify.annotations.Nullable;

/**
 * Finds the mistakes in an entry that only a look at the rest of its port shows.
 *
 * @param minimum the portfile's
 */
public record EntryAdvice(PortDeclarations port, @Nullable String minimum, Findings findings) {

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
