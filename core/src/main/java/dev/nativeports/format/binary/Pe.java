package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A Windows DLL or program. */
final class Pe implements FormatReader {
    // Fields of the headers, counted from the PE signature
    static final int SECTION_COUNT = 6;
    static final int SYMBOL_TABLE = 12;
    static final int OPTIONAL_SIZE = 20;
    static final int OPTIONAL_HEADER = 24;
    static final int SECTION_ALIGNMENT = 56;
    static final int FILE_ALIGNMENT = 60;
    static final int IMAGE_SIZE = 80;
    static final int HEADERS_SIZE = 84;
    static final int CHECKSUM = 88;

    // Fields of a section's header
    static final int LOADED_SIZE = 8;
    static final int ADDRESS = 12;
    static final int STORED_SIZE = 16;
    static final int OFFSET = 20;
    static final int FLAGS = 36;

    private static final int IMAGE_FILE_DLL = 0x2000;
    private static final int PE32_PLUS = 0x20b;
    private static final int EXPORTS = 0;
    private static final int IMPORTS = 1;
    private static final int DELAYED_IMPORTS = 13;
    private static final int MOST_IMPORTS = 4096;
    private static final int LLVM_VERSION = 14;
    private static final String MINGW_MESSAGE = "Mingw-w64 runtime failure";
    private static final int LONGEST_STUB = 4096;

    private final FileRegion file;
    private final long start;
    private final ByteBuffer header;
    private final List<Coff.Section> sections;

    Pe(FileRegion file) throws IOException {
        this.file = file;
        start = Integer.toUnsignedLong(file.read(0x3c, 4).getInt(0));
        if (!file.part(start, 4).text(0, 4).equals("PE\0\0")) {
            throw new MalformedBinaryException("it has no PE signature");
        }
        header = file.read(start, 26);
        sections = Coff.sections(file, start + 4);
    }

    @Override
    public Binary describe() throws IOException {
        for (Coff.Section section : sections) {
            file.part(section.offset(), section.size());
        }
        List<String> needed = new ArrayList<>();
        for (long field : importFields()) {
            needed.add(nameAt(field));
        }
        long exports = directory(EXPORTS);
        short machine = header.getShort(4);
        String architecture = Coff.architecture(machine).orElse("PE machine " + Short.toUnsignedInt(machine));
        Binary.Kind kind = (header.getShort(22) & IMAGE_FILE_DLL) != 0 ? Binary.Kind.SHARED : Binary.Kind.EXECUTABLE;
        String name =
                exports == 0 ? null : file.string(offset(file.read(exports, 40).getInt(12)));
        List<String> distinct = needed.stream().distinct().toList();
        return new Binary(Binary.Format.PE, architecture, kind, name, distinct, List.of(), Map.of(), List.of(), null);
    }

    @Override
    public Set<String> exportedSymbols() throws IOException {
        Set<String> symbols = new HashSet<>();
        long exports = directory(EXPORTS);
        long count =
                exports == 0 ? 0 : Integer.toUnsignedLong(file.read(exports, 40).getInt(24));
        if (count > 0) {
            ByteBuffer names = file.read(offset(file.read(exports, 40).getInt(32)), 4 * count);
            while (names.hasRemaining()) {
                symbols.add(file.string(offset(names.getInt())));
            }
        }
        return symbols;
    }

    /** Without those that are delayed, or known only by a number. */
    @Override
    public List<Import> imports() throws IOException {
        int size = header.getShort(24) == PE32_PLUS ? 8 : 4;
        List<Import> imports = new ArrayList<>();
        for (long field : importFields()) {
            String library = nameAt(field);
            ByteBuffer descriptor = file.read(field - 12, 20);
            // Old linkers leave only the table that the loader overwrites.
            long at = offset(descriptor.getInt(descriptor.getInt(0) != 0 ? 0 : 16));
            for (; ; at += size) {
                ByteBuffer entry = file.read(at, size);
                long value = size == 8 ? entry.getLong(0) : entry.getInt(0);
                if (value == 0) {
                    break;
                } else if (value > 0) {
                    imports.add(new Import(file.string(offset((int) value) + 2), library, true));
                }
            }
        }
        return imports;
    }

    /**
     * Microsoft's linker leaves a "Rich" header. LLVM's leaves none and always states the version 14.0, but for MinGW it links
     * start-up code with a telltale message.
     */
    @Override
    public Optional<String> microsoftToolset() throws IOException {
        ByteBuffer linker = file.read(start + 26, 2);
        boolean microsoft = file.text(0, (int) Math.min(start, LONGEST_STUB)).contains("Rich")
                || (linker.get(0) == LLVM_VERSION
                        && Binaries.strings(constants(), MINGW_MESSAGE).isEmpty());
        return microsoft ? Optional.of(linker.get(0) + "." + linker.get(1)) : Optional.empty();
    }

    @Override
    public List<FileRegion> constants() throws IOException {
        List<FileRegion> regions = new ArrayList<>();
        for (Coff.Section section : sections) {
            if (section.name().equals(".rdata")) {
                regions.add(file.part(section.offset(), section.size()));
            }
        }
        return regions;
    }

    /** The places in the file that hold the address of an imported DLL's name. */
    List<Long> importFields() throws IOException {
        return nameFields(IMPORTS, 20, 12);
    }

    List<Long> delayedImportFields() throws IOException {
        return nameFields(DELAYED_IMPORTS, 32, 4);
    }

    String nameAt(long field) throws IOException {
        return file.string(offset(file.read(field, 4).getInt(0)));
    }

    /** Where the PE signature is, which the COFF header follows. */
    long start() {
        return start;
    }

    /** Where the headers have the address and size of one of the standard tables, or 0 if they end before it. */
    long directoryField(int index) throws IOException {
        long table = start + 24 + (header.getShort(24) == PE32_PLUS ? 112 : 96);
        return index < file.read(table - 4, 4).getInt(0) ? table + 8L * index : 0;
    }

    private List<Long> nameFields(int table, int size, int field) throws IOException {
        List<Long> fields = new ArrayList<>();
        long at = directory(table);
        for (; at != 0 && fields.size() < MOST_IMPORTS && file.read(at, size).getInt(field) != 0; at += size) {
            fields.add(at + field);
        }
        return fields;
    }

    /** Where one of the image's standard tables is in the file, or 0 if it has none. */
    private long directory(int index) throws IOException {
        long field = directoryField(index);
        int address = field == 0 ? 0 : file.read(field, 4).getInt(0);
        return address == 0 ? 0 : offset(address);
    }

    private long offset(int relativeAddress) throws MalformedBinaryException {
        long address = Integer.toUnsignedLong(relativeAddress);
        for (Coff.Section section : sections) {
            if (address >= section.address() && address - section.address() < section.size()) {
                return section.offset() + address - section.address();
            }
        }
        throw new MalformedBinaryException("a table lies outside its sections");
    }
}
