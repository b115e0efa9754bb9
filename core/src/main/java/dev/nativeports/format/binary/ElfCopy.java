package dev.nativeports.format.binary;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes the copy of an ELF shared library that goes into a package: no symbol table, no debugging
 * information, and no path of the machine that built it.
 *
 * <p>Unlike {@code strip}, this needs no tool for the payload's architecture, and moves no byte that the loader maps,
 * so it is safe on a file that patchelf has rearranged.
 */
public final class ElfCopy {
    private static final int SHT_NOBITS = 8;

    private final FileChannel channel;
    private final ByteBuffer file;
    private final Elf elf;

    private ElfCopy(FileChannel channel) throws IOException {
        this.channel = channel;
        this.file = channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size());
        this.elf = new Elf(new FileRegion(channel, 0, channel.size()));
    }

    /**
     * Fills {@code copy}, an empty file.
     *
     * @param prefix where the library was installed, if its strings may name that folder
     * @param place where a package has a path that lay below the prefix, without the leading slash
     */
    public static Path of(Path library, Path copy, @Nullable Path prefix, UnaryOperator<String> place)
            throws IOException {
        try (OutputStream out = Files.newOutputStream(copy)) {
            Files.copy(library, out);
        }
        if (Files.size(copy) > Integer.MAX_VALUE) {
            return copy;
        }
        try (FileChannel channel = FileChannel.open(copy, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            ElfCopy editor = new ElfCopy(channel);
            if (Binaries.read(library).runPaths().stream().anyMatch(path -> !path.matches("[$][{]?ORIGIN.*"))) {
                editor.dropRunPath();
            }
            if (prefix != null) {
                editor.relocate(prefix, place);
            }
            editor.strip();
        } catch (MalformedBinary | IndexOutOfBoundsException e) {
            throw new PortException(ErrorKind.BAD_BINARY, library + " is not a valid binary", e)
                    .evidence("a section or a segment lies outside the file")
                    .hint("install the library again");
        }
        return copy;
    }

    private void dropRunPath() throws IOException {
        int size = 2 * elf.wordSize();
        for (Elf.Segment segment : elf.segments(Elf.PT_DYNAMIC)) {
            ByteBuffer entries = elf.read(segment.offset(), segment.size());
            ByteBuffer kept = ByteBuffer.allocate(entries.limit() / size * size);
            for (int at = 0; at < kept.limit(); at += size) {
                long tag = elf.word(entries, at);
                if (tag != ElfDynamic.DT_RPATH && tag != ElfDynamic.DT_RUNPATH) {
                    kept.put(entries.slice(at, size));
                }
            }
            file.put((int) segment.offset(), kept.array());
        }
    }

    /** Points each C string that names the prefix at the place where a package has that file. */
    private void relocate(Path prefix, UnaryOperator<String> place) {
        byte[] wanted = prefix.toString().getBytes(StandardCharsets.UTF_8);
        Pattern path = Pattern.compile(Pattern.quote(new String(wanted, StandardCharsets.ISO_8859_1)) + "/*([^: ]*)");
        ByteBuffer start = ByteBuffer.wrap(wanted);
        for (int at = 0; at + wanted.length < file.limit(); at++) {
            if (file.get(at) == wanted[0]
                    && file.get(at + 1) == wanted[1]
                    && file.slice(at, wanted.length).equals(start)) {
                String old = string(at);
                byte[] moved = path.matcher(old)
                        .replaceAll(found -> Matcher.quoteReplacement("/" + place.apply(found.group(1))))
                        .getBytes(StandardCharsets.ISO_8859_1);
                if (moved.length <= old.length()) {
                    file.put(at, Arrays.copyOf(moved, old.length()));
                }
            }
        }
    }

    /** Blanks the headers of the unwanted sections, so that no index changes, and closes the gap after the segments. */
    private void strip() throws IOException {
        List<Elf.Section> sections = elf.sections();
        Set<Integer> unwanted = unwanted(sections);
        if (unwanted.isEmpty()) {
            return;
        }
        long mapped = elf.loadedEnd();
        long end = mapped;
        ByteBuffer headers = elf.sectionTable();
        Map<Long, ByteBuffer> moved = new LinkedHashMap<>();
        for (int i = 1; i < sections.size(); i++) {
            Elf.Section section = sections.get(i);
            int header = i * elf.sectionSize();
            if (unwanted.contains(i)) {
                headers.put(header, new byte[elf.sectionSize()]);
            } else if (section.type() != SHT_NOBITS && section.offset() + section.size() > mapped) {
                end = aligned(end);
                elf.putWord(headers, header + elf.sectionOffsetField(), end);
                moved.put(end, elf.read(section));
                end += section.size();
            }
        }
        elf.putWord(file, elf.sectionTableField(), aligned(end));
        moved.put(aligned(end), headers);
        channel.truncate(mapped);
        for (Map.Entry<Long, ByteBuffer> part : moved.entrySet()) {
            for (ByteBuffer bytes = part.getValue(); bytes.hasRemaining(); ) {
                channel.write(bytes, part.getKey() + bytes.position());
            }
        }
    }

    private Set<Integer> unwanted(List<Elf.Section> sections) throws IOException {
        Set<Integer> unwanted = new HashSet<>();
        int names = elf.sectionOfNames();
        for (int i = 1; i < sections.size(); i++) {
            Elf.Section section = sections.get(i);
            String name = elf.string(sections.get(names).offset() + section.name());
            if (section.type() == Elf.SHT_SYMTAB) {
                unwanted.addAll(List.of(i, section.link()));
            } else if ((section.flags() & Elf.SHF_ALLOC) == 0
                    && (name.matches("[.]z?debug.*")
                            || sections.get(section.link()).type() == Elf.SHT_SYMTAB)) {
                unwanted.add(i);
            }
        }
        unwanted.remove(names);
        return unwanted;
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
