package dev.nativeports.source.conda;

import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.platform.Triplet;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The packages that a conda entry asks for. They are read from its JSON, since an entry with no pins yet is not a valid
 * {@link CondaEntry}.
 */
record UnsolvedEntry(JsonValue entry) {
    /** conda-build puts a hash and a number at the end of a build's name, and a variant's word before them. */
    private static final Pattern VARIANT = Pattern.compile("(.+_)h[0-9a-f]{7}_[0-9]+");

    private static final int PINNED_PARTS = 3;

    Triplet target() {
        JsonValue platform = entry.require("platform");
        List<String> words = List.of(platform.string().split("-", -1));
        if (words.size() != 2
                || !Triplet.ARCHITECTURES.contains(words.get(0))
                || !Triplet.SYSTEMS.contains(words.get(1))) {
            throw platform.error("expected an architecture and a system, such as x64-linux");
        }
        return Triplet.parse(platform.string());
    }

    List<String> specs() {
        return JsonPaths.texts(entry, "packages.*.spec");
    }

    /** Those of {@code solve}. Without it: the listed packages, the first in its major version and its variant. */
    List<String> wanted() {
        List<String> wanted = new ArrayList<>(
                entry.itemsOf("solve").stream().map(JsonValue::string).toList());
        if (wanted.isEmpty()) {
            specs().forEach(spec -> wanted.add(wanted.isEmpty() ? series(spec) : CondaQuery.nameIn(spec)));
        }
        if (wanted.isEmpty()) {
            throw entry.error("the entry names no package").hint("name the library's, as in \"solve\": [\"libuv\"]");
        }
        return wanted;
    }

    /** By package, the condition under which it is taken. */
    Map<String, String> conditions() {
        Map<String, String> conditions = new TreeMap<>();
        for (JsonValue one : entry.itemsOf("packages")) {
            one.find("feature")
                    .ifPresent(feature ->
                            conditions.put(CondaQuery.nameIn(one.require("spec").string()), feature.string()));
        }
        return conditions;
    }

    Map<String, String> facts() {
        Map<String, String> facts = new TreeMap<>();
        entry.find("facts")
                .ifPresent(all -> JsonPaths.members(all).forEach((port, value) -> facts.put(port, value.string())));
        return facts;
    }

    /** Whether the stated version is the start of the first package's, and so follows it. */
    boolean versionFollowsPackage() {
        String stated = entry.stringOf("version");
        return stated != null
                && packageVersion()
                        .filter(old -> LibraryVersions.agree(stated, old))
                        .isPresent();
    }

    Optional<String> packageVersion() {
        return specs().stream().findFirst().flatMap(CondaPackage::versionIn);
    }

    /** What the entry is to state once its first package has this version. */
    @Nullable
    String versionWith(String renewed) {
        String stated = entry.stringOf("version");
        if (stated == null || !versionFollowsPackage()) {
            return stated;
        }
        return LibraryVersions.parts(renewed).stream()
                .limit(LibraryVersions.parts(stated).size())
                .map(BigInteger::toString)
                .collect(Collectors.joining("."));
    }

    private static String series(String spec) {
        String[] parts = spec.split("=", -1);
        if (parts.length != PINNED_PARTS) {
            return spec;
        }
        Matcher variant = VARIANT.matcher(parts[2]);
        return parts[0] + "=" + parts[1].replaceFirst("[.].*", "") + ".*"
                + (variant.matches() ? "=" + variant.group(1) + "*" : "");
    }
}
