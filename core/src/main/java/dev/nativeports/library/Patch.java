package dev.nativeports.library;

import dev.nativeports.store.Hashes;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A change that was applied to a library's source code.
 *
 * @param name its file in the port
 * @param fixes the vulnerabilities that its name or its title speaks of
 */
public record Patch(String name, String sha256, List<String> fixes) {
    private static final Pattern VULNERABILITY = Pattern.compile("(?i)CVE-[0-9]{4}-[0-9]{4,}");

    /** The fields of git's, Debian's and Yocto's headers. The prose around them may name flaws that the patch leaves. */
    private static final Pattern TITLE = Pattern.compile("(?i)(Subject|Description|CVE):.*");

    public static Patch of(String name, byte[] content) {
        Stream<String> titles = new String(content, StandardCharsets.ISO_8859_1)
                .lines()
                .takeWhile(line -> !line.startsWith("--- "))
                .filter(TITLE.asMatchPredicate());
        return new Patch(
                name,
                Hashes.sha256(content),
                Stream.concat(Stream.of(name), titles)
                        .flatMap(text -> VULNERABILITY.matcher(text).results())
                        .map(found -> found.group().toUpperCase(Locale.ROOT))
                        .distinct()
                        .toList());
    }
}
