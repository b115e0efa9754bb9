package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The DWARF sections and the table of symbols with which MinGW's linkers end a DLL. When they go, those sections stay as empty ones, so
 * that every address that a relocation may name is still in the image.
 *
 * @param start where they begin in the file
 * @param debugging the places of the headers of those sections
 * @param names the start of the table of strings, as far as it has long names of other sections
 */
record PeSymbols(FileRegion file, Pe pe, long start, List<Long> debugging, ByteBuffer names) {
    private static final int SYMBOL = 18;
    private static final int SMALLEST_PAGE = 4096;

    /** Empty if there are none, and if anything follows them, such as a signature. */
    static Optional<PeSymbols> of(FileRegion file) throws IOException {
        Pe pe = new Pe(file);
        ByteBuffer header = file.read(pe.start(), Pe.HEADERS_SIZE + Integer.BYTES);
        long symbols = Integer.toUnsignedLong(header.getInt(Pe.SYMBOL_TABLE));
        long strings = symbols + SYMBOL * Integer.toUnsignedLong(header.getInt(Pe.SYMBOL_TABLE + Integer.BYTES));
        // With a smaller alignment, Windows maps the file as it is.
        if (symbols == 0
                || strings + Integer.BYTES > file.size()
                || header.getInt(Pe.SECTION_ALIGNMENT) < SMALLEST_PAGE) {
            return Optional.empty();
        }
        long end = strings
                + Integer.toUnsignedLong(file.read(strings, Integer.BYTES).getInt(0));
        if (end > file.size() || !isPadding(file.part(end, file.size() - end), header.getInt(Pe.FILE_ALIGNMENT))) {
            return Optional.empty();
        }
        return Optional.of(survey(file, pe, header, file.part(strings, end - strings)))
                .filter(found -> found.start() <= symbols
                        && found.start() + found.names().limit() < end);
    }

    private static boolean isPadding(FileRegion rest, int alignment) throws IOException {
        return rest.size() == 0
                || (rest.size() < alignment
                        && rest.read(0, rest.size()).equals(ByteBuffer.allocate((int) rest.size())));
    }

    private static PeSymbols survey(FileRegion file, Pe pe, ByteBuffer header, FileRegion strings) throws IOException {
        List<Coff.Section> sections = Coff.sections(file, pe.start() + Integer.BYTES);
        long table = pe.start() + Pe.OPTIONAL_HEADER + Short.toUnsignedInt(header.getShort(Pe.OPTIONAL_SIZE));
        long start = Integer.toUnsignedLong(header.getInt(Pe.HEADERS_SIZE));
        long namesEnd = 0;
        List<Long> debugging = new ArrayList<>();
        boolean trailing = true;
        for (int index = sections.size() - 1; index >= 0; index--) {
            Coff.Section section = sections.get(index);
            long at = section.name().matches("/[0-9]+")
                    ? Long.parseLong(section.name(), 1, section.name().length(), 10)
                    : 0;
            String name = at == 0 ? section.name() : strings.string(at);
            trailing &= name.matches("[.]z?debug_.*");
            if (trailing) {
                debugging.add(table + (long) index * Coff.SECTION);
            } else {
                start = Math.max(start, section.offset() + section.size());
                namesEnd = at == 0 ? namesEnd : Math.max(namesEnd, at + FileRegion.terminated(name).length);
            }
        }
        return new PeSymbols(file, pe, start, debugging, strings.read(0, namesEnd));
    }

    /** Returns the file without them. */
    static FileRegion strip(FileRegion file) throws IOException {
        Optional<PeSymbols> symbols = of(file);
        return symbols.isPresent() ? symbols.get().remove() : file;
    }

    private FileRegion remove() throws IOException {
        for (long header : debugging) {
            file.write(header, ByteBuffer.allocate(8).put(".debug".getBytes(StandardCharsets.US_ASCII)));
            file.part(header + Pe.STORED_SIZE, 2 * Integer.BYTES).blank();
        }
        file.part(pe.start() + Pe.CHECKSUM, Integer.BYTES).blank();
        file.write(
                pe.start() + Pe.SYMBOL_TABLE,
                ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putInt(names.limit() == 0 ? 0 : (int) start));
        FileRegion stripped = file.resize(start + names.limit());
        if (names.limit() > 0) {
            stripped.write(start, names.putInt(0, names.limit()));
        }
        return stripped;
    }
}
