package dev.nativeports.source.conda;

import dev.nativeports.format.json.Json;
import dev.nativeports.platform.Triplet;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a query as a {@code pixi.toml}, which is the only way to ask pixi for a solution. */
final class PixiManifest {
    static final String FILE = "pixi.toml";

    /** A version's bounds, and after a space or a lone {@code =} a build. */
    private static final Pattern WITH_BUILD = Pattern.compile("(.*[\\w*])[ =]([\\w*][\\w.*+]*)");

    private PixiManifest() {}

    /** A workspace that asks for nothing. */
    static String empty(String channel, Triplet target) {
        return "[workspace]\nname = \"nativeports\"\nchannels = [" + quoted(channel) + "]\nplatforms = ["
                + quoted(CondaClient.subdir(target)) + "]\n";
    }

    /** A table has one bound for a package, and a query may have several. So each spec is a feature of its own. */
    static String of(CondaQuery query, SolveSettings settings, String channel) {
        List<String> lines = new ArrayList<>(List.of(empty(channel, query.target()), "[system-requirements]"));
        if (query.target().isLinux()) {
            lines.add(field("linux", SolveSettings.ANY + ".0"));
            lines.add(field("libc", SolveSettings.glibcOrNewest(query.glibc())));
        } else if (query.target().isMac()) {
            lines.add(field("macos", settings.macos()));
        }
        if (settings.gpu()) {
            lines.add(field("cuda", SolveSettings.ANY));
        }
        if (settings.avoided() != null) {
            lines.add("[constraints]");
            lines.add(field(settings.avoided(), SolveSettings.NO_VERSION));
        }
        List<String> features = new ArrayList<>();
        for (String spec : query.specs()) {
            String feature = "spec" + features.size();
            features.add(quoted(feature));
            lines.add("[feature." + feature + ".dependencies]");
            lines.add(dependency(spec));
        }
        lines.add("[environments]");
        lines.add("default = " + features);
        return String.join("\n", lines) + "\n";
    }

    /** {@code name=1.2} means any 1.2, with a build too, as it does to mamba. */
    static String dependency(String spec) {
        String name = CondaQuery.nameIn(spec);
        String rest = spec.substring(name.length()).strip().replaceAll("(?<=[<>=!~,|]) +| +(?=[,|])", "");
        Matcher parts = WITH_BUILD.matcher(rest);
        String bounds = parts.matches() ? parts.group(1) : rest;
        String version = bounds.replaceFirst("^=([\\w.+!]*\\w)$", "$1.*")
                .replaceFirst("^=(?!=)", "")
                .replaceFirst("^[\\w.+!]+$", "==$0");
        return quoted(name) + " = { " + field("version", version.isEmpty() ? "*" : version)
                + (parts.matches() ? ", " + field("build", parts.group(2)) : "") + " }";
    }

    /** TOML's strings are JSON's. */
    private static String quoted(String text) {
        return Json.text(text).strip();
    }

    private static String field(String key, String value) {
        return quoted(key) + " = " + quoted(value);
    }
}
