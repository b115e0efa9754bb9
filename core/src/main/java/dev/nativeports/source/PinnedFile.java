package dev.nativeports.source;

import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.portfile.FieldRule;
import dev.nativeports.port.portfile.TextRule;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entry's file that is pinned by its hash, and lies at URLs or in a Maven repository. */
public interface PinnedFile {
    TextRule URL =
            TextRule.matching("https?://[^/@]+(/.*)?|file:/.*", "an http, https or file address with no credentials");
    TextRule COORDINATES =
            TextRule.matching("[\\w.-]+(:[\\w.-]+){1,3}:[\\w.+~-]+", "group:artifact[:extension[:classifier]]:version");

    List<String> urls();

    @Nullable
    String coordinates();

    @Nullable
    String sha256();

    @Nullable
    String sha512();

    /** The library's version, where it is not the port's. */
    @Nullable
    String version();

    /** The rules for these fields, followed by a source's own. */
    static List<FieldRule> rulesWith(FieldRule... own) {
        return Stream.of(
                        hashRules(256, "sha256"),
                        hashRules(512, "sha512"),
                        List.of(URL.requiredAt("urls.*"), COORDINATES.requiredAt("coordinates")),
                        List.of(own))
                .flatMap(List::stream)
                .toList();
    }

    /** A build takes a hash of zeros, since its failure tells an author the real one. */
    static List<FieldRule> hashRules(int bits, String path) {
        String digits = "[0-9a-fA-F]{" + bits / 4 + "}";
        String expected = "a SHA-" + bits + " hash of " + bits / 4 + " hex digits";
        return List.of(
                TextRule.matching(digits, expected).requiredAt(path),
                TextRule.matching("(?!0+$)" + digits, expected).advisedAt(path));
    }

    static boolean isLocated(JsonValue entry) {
        return JsonPaths.has(entry, "urls") || JsonPaths.has(entry, "coordinates");
    }

    static void check(JsonValue entry, Findings findings) {
        if (!isLocated(entry)) {
            findings.at(entry, "the entry has neither \"urls\" nor \"coordinates\"");
        }
        if (!JsonPaths.has(entry, "sha256") && !JsonPaths.has(entry, "sha512")) {
            findings.at(entry, "the hash is missing")
                    .hint("add \"sha512\" or \"sha256\", as sha512sum or sha256sum prints it");
        }
        for (JsonValue url : JsonPaths.strings(entry, "urls.*")) {
            try {
                new URI(url.string());
            } catch (URISyntaxException e) {
                findings.at(url, "this is not a URL: " + e.getReason());
            }
        }
    }
}
