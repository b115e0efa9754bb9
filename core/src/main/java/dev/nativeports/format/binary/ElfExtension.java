package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One more loadable segment at the end of an ELF library, for tables that outgrow their places. It begins with the
 * program headers, which have grown by its own.
 */
final class ElfExtension {
    private static final int PT_PHDR = 6;
    private static final int PF_W = 2;
    private static final int PF_R = 4;
    private static final long SMALLEST_PAGE = 4 << 10;
    private static final long LARGEST_PAGE = 64 << 10;

    private final FileRegion file;
    private final Elf elf;
    private final int word;
    private final ByteBuffer segments;
    private final ByteBuffer sections;
    private final int dynamicSection;
    private final long page;
    private final long offset;
    private final long address;
    private final Map<Long, ByteBuffer> content = new LinkedHashMap<>();
    private long size;
    private int flags = PF_R;

    ElfExtension(FileRegion file) throws IOException {
        this.file = file;
        elf = new Elf(file);
        word = elf.wordSize();
        sections = elf.sectionTable();
        dynamicSection = elf.sections().stream().map(Elf.Section::type).toList().indexOf(Elf.SHT_DYNAMIC);
        ByteBuffer old = elf.segmentTable();
        long end = 0;
        long alignment = SMALLEST_PAGE;
        for (int at = 0; at < old.limit(); at += elf.segmentSize()) {
            if (old.getInt(at) == Elf.PT_LOAD) {
                end = Math.max(end, elf.word(old, at + 2 * word) + elf.word(old, at + 5 * word));
                alignment = Math.max(alignment, elf.word(old, at + elf.segmentSize() - word));
            }
        }
        page = Math.min(alignment, LARGEST_PAGE);
        // A page of the file to itself: glibc seeks the program headers in the first segment whose pages hold them,
        // and the last page of the data is cleared for the variables that follow it.
        offset = FileRegion.aligned(file.size(), page);
        address = FileRegion.aligned(end, page);
        segments = ByteBuffer.allocate(old.limit() + elf.segmentSize())
                .order(old.order())
                .put(old);
        moveSegment(PT_PHDR, add(segments), segments.limit());
    }

    /** Returns the address of the new table of dynamic strings. */
    long moveStrings(ByteBuffer table) throws IOException {
        long at = add(table);
        moveSection(elf.sections().get(dynamicSection).link(), at, table.limit());
        return address + at;
    }

    void moveDynamic(ByteBuffer entries) {
        long at = add(entries);
        moveSegment(Elf.PT_DYNAMIC, at, entries.limit());
        moveSection(dynamicSection, at, entries.limit());
        // glibc adds the load address to the entries where they are.
        flags |= PF_W;
    }

    /** Returns the longer file. */
    FileRegion write() throws IOException {
        int own = segments.limit() - elf.segmentSize();
        segments.putInt(own, Elf.PT_LOAD).putInt(own + (word == 8 ? 4 : 24), flags);
        place(own, 0, size);
        elf.putWord(segments, segments.limit() - word, page);

        FileRegion longer = file.resize(offset + size);
        for (Map.Entry<Long, ByteBuffer> part : content.entrySet()) {
            longer.write(offset + part.getKey(), part.getValue());
        }
        ByteBuffer header = elf.header();
        longer.write(elf.word(header, elf.sectionTableField()), sections);
        elf.putWord(header, elf.segmentTableField(), offset);
        longer.write(0, header.putShort(elf.segmentCountField(), (short) (segments.limit() / elf.segmentSize())));
        return longer;
    }

    private long add(ByteBuffer table) {
        long at = FileRegion.aligned(size, word);
        content.put(at, table);
        size = at + table.limit();
        return at;
    }

    private void moveSegment(int type, long at, long length) {
        for (int header = 0; header < segments.limit(); header += elf.segmentSize()) {
            if (segments.getInt(header) == type) {
                place(header, at, length);
            }
        }
    }

    private void place(int header, long at, long length) {
        putWords(segments, header + word, offset + at, address + at, address + at, length, length);
    }

    private void moveSection(int index, long at, long length) {
        putWords(
                sections,
                index * elf.sectionSize() + elf.sectionOffsetField() - word,
                address + at,
                offset + at,
                length);
    }

    private void putWords(ByteBuffer table, int at, long... values) {
        for (int i = 0; i < values.length; i++) {
            elf.putWord(table, at + i * word, values[i]);
        }
    }
}
