package dev.nativeports.author;

import static dev.nativeports.author.Findings.has;
import static dev.nativeports.author.Findings.members;
import static dev.nativeports.author.Findings.select;
import static dev.nativeports.author.Findings.strings;
import static dev.nativeports.author.Findings.texts;

import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.version.LibraryVersions;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the entries of a portfile's sources, those of other platforms too. */
final class SourcesCheck {
    static final List<String> PLATFORM_WORDS =
            List.of(("x86 x64 arm arm64 arm64ec wasm32 mips64 ppc64le s390x riscv32 riscv64 loongarch32 loongarch64"
                            + " windows mingw uwp xbox linux osx ios tvos watchos visionos android emscripten freebsd openbsd netbsd solaris qnx vxworks ohos")
                    .split(" ", -1));

    private static final Pattern VARIABLE = Pattern.compile("[$][{]([^}]*)[}]");

    private final JsonValue top;
    private final PortFacts port;
    private final Findings findings;

    SourcesCheck(JsonValue top, PortFacts port, Findings findings) {
        this.top = top;
        this.port = port;
        this.findings = findings;
    }

    void run() {
        for (String source : List.of("conda", "apt")) {
            entries(source)
                    .filter(entry -> !has(entry, "packages"))
                    .forEach(entry -> findings.at(entry, "the entry has no \"packages\""));
        }
        Stream.concat(entries("archive"), entries("build")).forEach(this::pinned);
        entries("conda")
                .forEach(entry -> meetsMinimum(
                        entry,
                        texts(entry, "packages.*.spec").stream()
                                .limit(1)
                                .flatMap(spec -> Stream.of(spec.split("=", -1)).skip(1))
                                .findFirst()
                                .orElse(null)));
        strings(top, "sources.*.*.platform").forEach(platform -> platform(platform, platform.string()));
        Stream.of("sources.*.*.feature", "sources.conda.*.packages.*.feature")
                .flatMap(path -> strings(top, path).stream())
                .forEach(feature -> feature(feature, feature.string()));
        strings(top, "sources.build.*.patches.*").forEach(patch -> port.requireFile(patch, findings));
        select(top, "sources.build.*.optionsWhen")
                .forEach(when -> members(when).forEach((condition, place) -> {
                    if (condition.startsWith("feature:")) {
                        feature(place, condition.substring("feature:".length()));
                    } else if (!List.of("static", "dynamic").contains(condition)) {
                        platform(place, condition);
                    }
                }));
        Stream.of("sources.build.*.options.*", "sources.build.*.optionsWhen.*.*")
                .flatMap(path -> strings(top, path).stream())
                .forEach(this::option);
        for (JsonValue url : strings(top, "sources.*.*.urls.*")) {
            try {
                new URI(url.string());
            } catch (URISyntaxException e) {
                findings.at(url, "this is not a URL: " + e.getReason());
            }
        }
    }

    private Stream<JsonValue> entries(String source) {
        return select(top, "sources." + source + ".*").stream().filter(JsonValue::isObject);
    }

    private void pinned(JsonValue entry) {
        boolean located = has(entry, "urls") || has(entry, "coordinates");
        if (has(entry, "aptSource")) {
            if (located) {
                findings.at(entry.require("aptSource"), "the entry also names an archive, which would never be used")
                        .hint("make them two entries");
            }
            return;
        }
        if (!located) {
            findings.at(entry, "the entry has neither \"urls\" nor \"coordinates\"");
        }
        if (!has(entry, "sha256") && !has(entry, "sha512")) {
            findings.at(entry, "the hash is missing")
                    .hint("add \"sha512\" or \"sha256\", as sha512sum or sha256sum prints it");
        }
        meetsMinimum(entry, port.version());
    }

    private void meetsMinimum(JsonValue entry, @Nullable String otherwise) {
        String version = texts(entry, "version").stream().findFirst().orElse(otherwise);
        for (String minimum : texts(top, "minimum")) {
            if (version != null && !LibraryVersions.atLeast(version, minimum)) {
                findings.at(
                        entry,
                        "its version " + version + " is below the minimum " + minimum + ", so it would never be used");
            }
        }
    }

    private void platform(JsonValue place, String platform) {
        for (String word : platform.split("-", -1)) {
            findings.requireAmong(place, word, PLATFORM_WORDS, "an architecture or a system");
        }
    }

    private void feature(JsonValue place, String feature) {
        findings.requireAmong(place, feature.replaceFirst("^!", ""), port.features(), PortFacts.FEATURE);
    }

    private void option(JsonValue option) {
        Set<String> known = new TreeSet<>(Set.of("prefix"));
        port.dependencies()
                .forEach(name -> known.addAll(List.of(name + ".prefix", name + ".includeDir", name + ".library")));
        VARIABLE.matcher(option.string())
                .results()
                .map(found -> found.group(1))
                // A build also sees the dependencies of its dependencies, which are not known here.
                .filter(name -> port.dependencies().isEmpty()
                        || !name.matches("[a-z0-9-]+[.](prefix|includeDir|library)")
                        || Nearest.to(name, known).isPresent())
                .forEach(name -> findings.requireAmong(option, name, known, "a variable of build options"));
    }
}
