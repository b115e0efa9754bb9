package dev.nativeports.ship;

import dev.nativeports.format.binary.PrefixPaths;
import dev.nativeports.library.Installation;
import dev.nativeports.source.BuiltPrefix;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the paths below an install's prefix in the strings of its files. Text has one character for each byte. */
public final class PrefixStrings {
    /** Larger files are data, and no configuration. */
    private static final long LARGEST_TEXT = 1 << 20;

    private final String prefix;
    private final Pattern path;

    public PrefixStrings(Installation installation) {
        prefix = PrefixPaths.asBytes(BuiltPrefix.of(installation).toString().replace(File.separatorChar, '/'));
        path = Pattern.compile(Pattern.quote(prefix) + "(?![\\w.-])(/[\\w./+@-]*)?(%?)");
    }

    String prefix() {
        return prefix;
    }

    List<String> pathsIn(String text) {
        return path.matcher(text).results().map(PrefixStrings::relative).toList();
    }

    /** Those that are compiled into a library which the search for companions has read. */
    List<String> pathsIn(Companions companions, Path library) throws IOException {
        return companions.mentions().getOrDefault(library.toRealPath(), List.of()).stream()
                .flatMap(mention -> pathsIn(mention.text()).stream())
                .toList();
    }

    /** Gives the paths that lead to companions another prefix. The rest get their usual places on a system. */
    public String moved(String text, Companions companions, String folder) {
        return path.matcher(text).replaceAll(found -> {
            String below = relative(found);
            String system = PrefixPaths.systemPlace(below).equals(below) ? "" : "/usr";
            return Matcher.quoteReplacement((companions.leadsFrom(below) ? folder : system)
                    + found.group().substring(prefix.length()));
        });
    }

    /** A file's content, if it is text that names the prefix. */
    public Optional<String> textOf(Path file) throws IOException {
        return namingThePrefix(file).filter(text -> text.indexOf(0) < 0);
    }

    /** A binary data file's content, if it names the prefix. Each such string gets the system's path, and keeps its length. */
    Optional<String> withSystemPaths(Path file) throws IOException {
        return namingThePrefix(file)
                .map(content -> Pattern.compile(Pattern.quote(prefix) + "[^\0]*")
                        .matcher(content)
                        .replaceAll(found -> {
                            String moved = moved(found.group(), Companions.none(""), "");
                            return Matcher.quoteReplacement(
                                    moved + "\0".repeat(found.group().length() - moved.length()));
                        }));
    }

    private Optional<String> namingThePrefix(Path file) throws IOException {
        return Files.size(file) > LARGEST_TEXT
                ? Optional.empty()
                : Optional.of(Files.readString(file, StandardCharsets.ISO_8859_1))
                        .filter(text -> text.contains(prefix));
    }

    /** Of a format for printf, only the folders before the first field are known. */
    private static String relative(MatchResult found) {
        String below = found.group(1) == null ? "" : found.group(1);
        String known = found.group(2).isEmpty() ? below : InstallContents.folderOf(below);
        return Path.of("/" + known.replaceFirst("^/+", ""))
                .normalize()
                .toString()
                .replace(File.separatorChar, '/')
                .substring(1);
    }
}
