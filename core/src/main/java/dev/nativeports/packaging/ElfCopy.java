package dev.nativeports.packaging;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.binary.Binaries;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes the copy of a 64-bit little-endian shared library that goes into a package: no symbol table, no debugging
 * information, and no path of the machine that built it.
 *
 * <p>Unlike {@code strip}, this needs no tool for the payload's architecture, and moves no byte that the loader maps,
 * so it is safe on a file that patchelf has rearranged.
 */
final class ElfCopy {
    private static final int SECTION = 64;
    private static final int SEGMENT = 56;
    private static final int SHT_SYMTAB = 2;
    private static final int SHT_NOBITS = 8;
    private static final int SHF_ALLOC = 2;
    private static final int PT_DYNAMIC = 2;
    private static final long DT_RPATH = 15;
    private static final long DT_RUNPATH = 29;

    private final FileChannel channel;
    private final ByteBuffer file;

    private ElfCopy(FileChannel channel) throws IOException {
        this.channel = channel;
        this.file =
                channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size()).order(ByteOrder.LITTLE_ENDIAN);
    }

    /**
     * Fills {@code copy}, an empty file.
     *
     * @param prefix where the library was installed, if its strings may name that folder
     */
    static Path of(Path library, Path copy, @Nullable Path prefix, DebianArchitecture architecture) throws IOException {
        try (OutputStream out = Files.newOutputStream(copy)) {
            Files.copy(library, out);
        }
        if (Files.size(copy) > Integer.MAX_VALUE) {
            return copy;
        }
        try (FileChannel channel = FileChannel.open(copy, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            ElfCopy elf = new ElfCopy(channel);
            if (Binaries.read(library).runPaths().stream().anyMatch(path -> !path.matches("[$][{]?ORIGIN.*"))) {
                elf.dropRunPath();
            }
            if (prefix != null) {
                elf.relocate(prefix, architecture);
            }
            elf.strip();
        } catch (IndexOutOfBoundsException | ArithmeticException e) {
            throw new PortException(ErrorKind.BAD_BINARY, library + " is not a valid binary", e)
                    .evidence("a section or a segment lies outside the file")
                    .hint("install the library again");
        }
        return copy;
    }

    private void dropRunPath() {
        for (ByteBuffer segment : table(0x20, 0x38, SEGMENT)) {
            if (segment.getInt(0) == PT_DYNAMIC) {
                ByteBuffer entries = slice(segment.getLong(8), segment.getLong(32));
                int kept = 0;
                for (int at = 0; at + 16 <= entries.limit(); at += 16) {
                    long tag = entries.getLong(at);
                    long value = entries.getLong(at + 8);
                    entries.putLong(at, 0).putLong(at + 8, 0);
                    if (tag != DT_RPATH && tag != DT_RUNPATH) {
                        entries.putLong(kept, tag).putLong(kept + 8, value);
                        kept += 16;
                    }
                }
            }
        }
    }

    /** Points each C string that names the prefix at the place where a package has that file. */
    private void relocate(Path prefix, DebianArchitecture architecture) {
        byte[] wanted = prefix.toString().getBytes(StandardCharsets.UTF_8);
        Pattern path = Pattern.compile(Pattern.quote(new String(wanted, StandardCharsets.ISO_8859_1)) + "/*([^: ]*)");
        ByteBuffer start = ByteBuffer.wrap(wanted);
        for (int at = 0; at + wanted.length < file.limit(); at++) {
            if (file.get(at) == wanted[0]
                    && file.get(at + 1) == wanted[1]
                    && slice(at, wanted.length).equals(start)) {
                String old = string(at);
                byte[] moved = path.matcher(old)
                        .replaceAll(found -> Matcher.quoteReplacement("/" + architecture.place(found.group(1))))
                        .getBytes(StandardCharsets.ISO_8859_1);
                if (moved.length <= old.length()) {
                    file.put(at, Arrays.copyOf(moved, old.length()));
                }
            }
        }
    }

    /** Blanks the headers of the unwanted sections, so that no index changes, and closes the gap after the segments. */
    private void strip() throws IOException {
        List<ByteBuffer> sections = table(0x28, 0x3C, SECTION);
        Set<Integer> unwanted = unwanted(sections);
        if (unwanted.isEmpty()) {
            return;
        }
        long end = file.getLong(0x20) + (long) SEGMENT * Short.toUnsignedInt(file.getShort(0x38));
        for (ByteBuffer segment : table(0x20, 0x38, SEGMENT)) {
            end = Math.max(
                    end,
                    segment.getLong(8)
                            + slice(segment.getLong(8), segment.getLong(32)).limit());
        }
        long mapped = end;
        ByteBuffer headers = ByteBuffer.allocate(sections.size() * SECTION).order(ByteOrder.LITTLE_ENDIAN);
        Map<Long, byte[]> moved = new LinkedHashMap<>();
        for (int i = 1; i < sections.size(); i++) {
            ByteBuffer section = sections.get(i);
            if (unwanted.contains(i)) {
                continue;
            }
            headers.put(i * SECTION, section, 0, SECTION);
            if (section.getInt(4) != SHT_NOBITS && section.getLong(24) + section.getLong(32) > mapped) {
                ByteBuffer content = slice(section.getLong(24), section.getLong(32));
                byte[] bytes = new byte[content.limit()];
                content.get(bytes);
                end = aligned(end);
                headers.putLong(i * SECTION + 24, end);
                moved.put(end, bytes);
                end += bytes.length;
            }
        }
        file.putLong(0x28, aligned(end));
        moved.put(aligned(end), headers.array());
        channel.truncate(mapped);
        for (Map.Entry<Long, byte[]> part : moved.entrySet()) {
            for (ByteBuffer bytes = ByteBuffer.wrap(part.getValue()); bytes.hasRemaining(); ) {
                channel.write(bytes, part.getKey() + bytes.position());
            }
        }
    }

    private Set<Integer> unwanted(List<ByteBuffer> sections) {
        Set<Integer> unwanted = new HashSet<>();
        int names = Short.toUnsignedInt(file.getShort(0x3E));
        for (int i = 1; i < sections.size(); i++) {
            ByteBuffer section = sections.get(i);
            String name = string(Math.toIntExact(sections.get(names).getLong(24) + section.getInt(0)));
            int link = section.getInt(40);
            if (section.getInt(4) == SHT_SYMTAB) {
                unwanted.addAll(List.of(i, link));
            } else if ((section.getLong(8) & SHF_ALLOC) == 0
                    && (name.matches("[.]z?debug.*") || sections.get(link).getInt(4) == SHT_SYMTAB)) {
                unwanted.add(i);
            }
        }
        unwanted.remove(names);
        return unwanted;
    }

    /** The entries of a table whose offset and count stand at these places in the file's header. */
    private List<ByteBuffer> table(int offsetAt, int countAt, int size) {
        List<ByteBuffer> entries = new ArrayList<>();
        for (long i = 0; i < Short.toUnsignedInt(file.getShort(countAt)); i++) {
            entries.add(slice(file.getLong(offsetAt) + i * size, size));
        }
        return entries;
    }

    private ByteBuffer slice(long offset, long size) {
        return file.slice(Math.toIntExact(offset), Math.toIntExact(size)).order(ByteOrder.LITTLE_ENDIAN);
    }

    private String string(int offset) {
        StringBuilder text = new StringBuilder();
        for (int at = offset; file.get(at) != 0; at++) {
            text.append((char) Byte.toUnsignedInt(file.get(at)));
        }
        return text.toString();
    }

    private static long aligned(long offset) {
        return (offset + 7) & ~7L;
    }
}
