package dev.nativeports.source.conda;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the YAML of a {@code pixi.lock} for one platform and one channel, as pixi lays it out in the formats 6 and 7.
 * Only the newer versions of pixi tell hashes and dependencies in any other way.
 *
 * @param writer the program that wrote it
 */
record PixiLockFile(String text, Path writer) {
    static final String FILE = "pixi.lock";

    private static final Pattern CHANNEL = Pattern.compile("(?m)^ +- url: (.+)$");
    private static final Pattern RECORD = Pattern.compile("(?m)^- conda: ");
    private static final Pattern FIELD = Pattern.compile("  (\\w+): *(.*)");
    private static final String ITEM = "  - ";
    private static final Pattern FILE_NAME =
            Pattern.compile(".*[/\\\\]([^/\\\\]+)-([^-/\\\\]+)-([^-/\\\\]+)[.](?:conda|tar[.]bz2)");

    /** The address that pixi knows the channel by, which its settings may map to mirrors. */
    String channel() {
        return CHANNEL.matcher(text)
                .results()
                .map(found -> unquoted(found.group(1)))
                .findFirst()
                .orElseThrow(() -> SolveErrors.undescribed(writer, "the channel"));
    }

    List<SolvedPackage> packages() {
        return RECORD.splitAsStream(text).skip(1).map(this::read).toList();
    }

    /** The first line is the file's address, which stands for whichever of name, version and build are not stated. */
    private SolvedPackage read(String record) {
        List<String> lines = record.lines().toList();
        Map<String, String> fields = new HashMap<>();
        Map<String, List<String>> lists = new HashMap<>();
        String key = "";
        for (String line : lines.subList(1, lines.size())) {
            Matcher field = FIELD.matcher(line);
            if (field.matches()) {
                key = field.group(1);
                // A text of several lines begins with a bar, and is of no use here.
                if (!field.group(2).matches("|[|>].?")) {
                    fields.put(key, unquoted(field.group(2)));
                }
            } else if (line.startsWith(ITEM)) {
                lists.computeIfAbsent(key, any -> new ArrayList<>()).add(unquoted(line.substring(ITEM.length())));
            }
        }
        String address = unquoted(lines.get(0));
        Matcher file = FILE_NAME.matcher(address);
        String sha256 = fields.get("sha256");
        if (!file.matches() || sha256 == null) {
            throw SolveErrors.undescribed(writer, address);
        }
        return new SolvedPackage(
                fields.getOrDefault("name", file.group(1)),
                fields.getOrDefault("version", decoded(file.group(2))),
                fields.getOrDefault("build", decoded(file.group(3))),
                sha256,
                fields.get("license"),
                Long.parseLong(fields.getOrDefault("size", "0")),
                lists.getOrDefault("depends", List.of()),
                lists.getOrDefault("constrains", List.of()));
    }

    private static String decoded(String part) {
        return URLDecoder.decode(part.replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    private static String unquoted(String scalar) {
        return scalar.matches("'.*'|\".*\"")
                ? scalar.substring(1, scalar.length() - 1).replace("''", "'")
                : scalar;
    }
}
