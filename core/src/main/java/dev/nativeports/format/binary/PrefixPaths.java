package dev.nativeports.format.binary;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the folder that a binary was installed into out of its C strings. No byte moves, so any format will do. */
public final class PrefixPaths {
    private static final int CHUNK = 1 << 20;
    private static final int LONGEST_STRING = 1 << 16;

    private PrefixPaths() {}

    /** Where a system has a path that lies below an install's prefix, without the leading slash. */
    public static String systemPlace(String relative) {
        return relative.matches("(etc|var)(/.*)?") ? relative : "usr/" + relative.replaceFirst("^usr/", "");
    }

    /**
     * Fills the rest of each shortened string with zeros, as conda does, so the prefix's length leaves no trace.
     *
     * @param place the new path for one below the prefix, both without the leading slash
     * @return whether the file named the prefix
     */
    static boolean relocate(FileRegion file, Path prefix, UnaryOperator<String> place) throws IOException {
        boolean named = false;
        String folder = new String(prefix.toString().getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        for (String spelling : new TreeSet<>(List.of(folder, folder.replace(File.separatorChar, '/')))) {
            // A path ends at a separator of lists, or where the next one begins.
            Pattern path = Pattern.compile(
                    Pattern.quote(spelling) + "/*([^: ]*?)(?=[: ]|\\z|" + Pattern.quote(spelling) + ")");
            for (long chunk = 0; chunk < file.size(); chunk += CHUNK) {
                String text = file.text(chunk, CHUNK + spelling.length() - 1);
                for (int at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + 1)) {
                    named |= rewrite(file, chunk + at, path, place);
                }
            }
        }
        return named;
    }

    private static boolean rewrite(FileRegion file, long at, Pattern path, UnaryOperator<String> place)
            throws IOException {
        String text = file.text(at, LONGEST_STRING);
        String old = text.substring(0, (text + '\0').indexOf('\0'));
        String moved =
                path.matcher(old).replaceAll(found -> Matcher.quoteReplacement("/" + place.apply(found.group(1))));
        if (moved.length() > old.length()) {
            return false;
        }
        file.write(at, ByteBuffer.wrap(Arrays.copyOf(moved.getBytes(StandardCharsets.ISO_8859_1), old.length())));
        return true;
    }
}
