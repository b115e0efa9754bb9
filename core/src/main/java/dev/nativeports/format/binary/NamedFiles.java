package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files that a shared library's strings name, and so that it may open as it runs. Text has one character for each byte.
 *
 * @param paths the strings that hold a given folder, from there on
 * @param libraries file names of shared libraries that it does not link to, which may have printf's {@code %s} in them
 */
public record NamedFiles(List<Mention> paths, Set<String> libraries) {
    private static final int CHUNK = 1 << 20;
    private static final int LONGEST_NAME = 100;
    private static final Pattern VERSION = Pattern.compile("([.]([0-9]+|%[dsu]))*(?=\0)");

    /** conda builds with a prefix of 255 bytes, and leaves zeros where a shorter one is written over it. */
    private static final int PADDED_PREFIX = 250;

    /**
     * One C string.
     *
     * @param room how long a string may be written in its place
     */
    public record Mention(long offset, String text, int room) {}

    public static NamedFiles in(Path library, String folder) throws IOException {
        Binary binary = Binaries.read(library);
        String ending = switch (binary.format()) {
            case PE -> ".dll";
            case MACH_O -> ".dylib";
            default -> ".so";
        };
        NamedFiles found = new NamedFiles(new ArrayList<>(), new TreeSet<>());
        try (FileChannel channel = FileChannel.open(library)) {
            FileRegion file = new FileRegion(channel, 0, channel.size());
            // Debugging information names many files, and is never read by the library.
            List<Elf.Segment> parts = binary.format() == Binary.Format.ELF
                    ? new Elf(file).segments(Elf.PT_LOAD)
                    : List.of(new Elf.Segment(0, 0, file.size()));
            for (Elf.Segment part : parts) {
                found.search(file.part(part.offset(), part.size()), folder, ending);
            }
        }
        binary.needed().forEach(name -> found.libraries.remove(name.substring(name.lastIndexOf('/') + 1)));
        found.libraries.remove(String.valueOf(binary.soname()).replaceFirst(".*/", ""));
        return found;
    }

    /** The strings that hold a folder in a binary file of any other kind. */
    public static List<Mention> inData(Path data, String folder) throws IOException {
        NamedFiles found = new NamedFiles(new ArrayList<>(), new TreeSet<>());
        try (FileChannel channel = FileChannel.open(data)) {
            found.search(new FileRegion(channel, 0, channel.size()), folder, ".so");
        }
        return found.paths;
    }

    private void search(FileRegion part, String folder, String ending) throws IOException {
        long taken = 0;
        for (long chunk = 0; chunk < part.size(); chunk += CHUNK) {
            long start = Math.max(0, chunk - LONGEST_NAME);
            String text = part.text(start, CHUNK + 2 * LONGEST_NAME + folder.length());
            for (int at = text.indexOf(folder); at >= 0; at = text.indexOf(folder, at + 1)) {
                if (start + at >= taken) {
                    Mention mention = mention(part, start + at, folder);
                    paths.add(mention);
                    taken = start + at + mention.text().length();
                }
            }
            for (int at = text.indexOf(ending); at >= 0; at = text.indexOf(ending, at + 1)) {
                addName(text, at, at + ending.length());
            }
        }
    }

    private static Mention mention(FileRegion part, long offset, String folder) throws IOException {
        String text = PrefixPaths.restOfString(part, offset);
        int times = text.split(Pattern.quote(folder), -1).length - 1;
        int padding = times * Math.max(0, PADDED_PREFIX - folder.length());
        boolean padded = part.text(offset + text.length(), padding + 1).equals("\0".repeat(padding + 1));
        return new Mention(part.start() + offset, text, text.length() + (padded ? padding : 0));
    }

    private void addName(String text, int ending, int afterEnding) {
        Matcher version = VERSION.matcher(text).region(afterEnding, text.length());
        int start = ending;
        while (start > 0 && ending - start < LONGEST_NAME && isPartOfName(text.charAt(start - 1))) {
            start--;
        }
        if (start < ending && version.lookingAt()) {
            libraries.add(text.substring(start, version.end()));
        }
    }

    private static boolean isPartOfName(char c) {
        return (c < 128 && Character.isLetterOrDigit(c)) || "_+-.%".indexOf(c) >= 0;
    }
}
