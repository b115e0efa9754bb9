package dev.nativeports.format.binary;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the folder that a binary was installed into out of its C strings. No byte moves, so any format will do. */
public final class PrefixPaths {
    private static final int CHUNK = 1 << 20;

    private PrefixPaths() {}

    /** Where a system has a path that lies below an install's prefix, without the leading slash. */
    public static String systemPlace(String relative) {
        return relative.matches("(etc|var)(/.*)?") ? relative : "usr/" + relative.replaceFirst("^usr/", "");
    }

    /** One character for each UTF-8 byte, so that lengths are in bytes and other content survives. */
    public static String asBytes(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }

    /**
     * Writes one folder over another that is no shorter, and pads each string. Both have a character for each byte. A signed
     * Mach-O file is signed again.
     */
    public static void replace(Path file, String from, String to) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            FileRegion bytes = new FileRegion(channel, 0, channel.size());
            if (rewrite(bytes, from, old -> old.replace(from, to))) {
                CodeSignatures.renew(bytes);
            }
        }
    }

    /**
     * Fills the rest of each shortened string with zeros, as conda does, so the prefix's length leaves no trace.
     *
     * @param place the new path for one below the prefix, both without the leading slash
     * @return whether the file named the prefix
     */
    static boolean relocate(FileRegion file, Path prefix, UnaryOperator<String> place) throws IOException {
        boolean named = false;
        String folder = asBytes(prefix.toString());
        for (String spelling : new TreeSet<>(List.of(folder, folder.replace(File.separatorChar, '/')))) {
            // A path ends at a separator of lists, or where the next one begins.
            Pattern path = Pattern.compile(
                    Pattern.quote(spelling) + "/*([^: ]*?)(?=[: ]|\\z|" + Pattern.quote(spelling) + ")");
            named |= rewrite(
                    file,
                    spelling,
                    old -> path.matcher(old)
                            .replaceAll(found -> Matcher.quoteReplacement("/" + place.apply(found.group(1)))));
        }
        return named;
    }

    private static boolean rewrite(FileRegion file, String sought, UnaryOperator<String> change) throws IOException {
        boolean changed = false;
        for (long chunk = 0; chunk < file.size(); chunk += CHUNK) {
            String text = file.text(chunk, CHUNK + sought.length() - 1);
            for (int at = text.indexOf(sought); at >= 0; at = text.indexOf(sought, at + 1)) {
                String old = restOfString(file, chunk + at);
                byte[] next = change.apply(old).getBytes(StandardCharsets.ISO_8859_1);
                if (old.startsWith(sought) && next.length <= old.length()) {
                    file.write(chunk + at, ByteBuffer.wrap(Arrays.copyOf(next, old.length())));
                    changed = true;
                }
            }
        }
        return changed;
    }

    static String restOfString(FileRegion file, long offset) throws IOException {
        for (int length = 1024; ; length *= 16) {
            String text = file.text(offset, length);
            int end = text.indexOf('\0');
            if (end >= 0 || text.length() < length) {
                return end < 0 ? text : text.substring(0, end);
            }
        }
    }
}
