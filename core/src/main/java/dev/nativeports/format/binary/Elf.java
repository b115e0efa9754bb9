package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An ELF file of either width and byte order: its header, segments and sections. */
final class Elf implements FormatReader {
    static final int SHT_SYMTAB = 2;
    static final int SHT_DYNAMIC = 6;
    static final int SHT_NOBITS = 8;
    static final int SHT_DYNSYM = 11;
    static final long SHF_ALLOC = 2;
    static final int PT_LOAD = 1;
    static final int PT_DYNAMIC = 2;
    static final int SHT_PROGBITS = 1;

    static final int PT_NOTE = 4;
    private static final int ET_REL = 1;
    private static final int ET_DYN = 3;
    private static final int NT_GNU_BUILD_ID = 3;

    private final FileRegion file;
    private final boolean wide;
    private final ByteOrder order;
    private final ByteBuffer header;

    record Segment(long offset, long address, long size) {}

    record Section(int name, int type, long flags, long offset, long size, int link, int info) {}

    Elf(FileRegion file) throws IOException {
        this.file = file;
        ByteBuffer identity = file.read(0, 16, ByteOrder.BIG_ENDIAN);
        wide = identity.get(4) == 2;
        order = identity.get(5) == 2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        header = read(0, wide ? 64 : 52);
    }

    @Override
    public Binary describe() throws IOException {
        if (header.getShort(16) == ET_REL) {
            return Binary.plain(Binary.Format.ELF, architecture(), Binary.Kind.OBJECT, null);
        }
        ElfDynamic dynamic = dynamic();
        boolean shared = header.getShort(16) == ET_DYN && !dynamic.isProgram();
        return new Binary(
                Binary.Format.ELF,
                architecture(),
                shared ? Binary.Kind.SHARED : Binary.Kind.EXECUTABLE,
                dynamic.soname(),
                dynamic.needed(),
                dynamic.runPaths(),
                dynamic.neededVersions(),
                List.copyOf(dynamic.definedVersions().values()),
                buildId());
    }

    @Override
    public Set<String> exportedSymbols() throws IOException {
        return new ElfSymbols(this, header.getShort(16) == ET_REL ? SHT_SYMTAB : SHT_DYNSYM)
                .exports()
                .keySet();
    }

    @Override
    public Set<String> undefinedSymbols() throws IOException {
        return new ElfSymbols(this, SHT_DYNSYM).undefined();
    }

    @Override
    public Set<String> definedSymbols() throws IOException {
        return new ElfSymbols(this, SHT_DYNSYM).defined();
    }

    @Override
    public List<Import> imports() throws IOException {
        ElfDynamic dynamic = dynamic();
        return new ElfSymbols(this, SHT_DYNSYM)
                .imports(
                        dynamic.librariesByVersion(),
                        dynamic.bindsNow() ? any -> true : ElfRelocations.boundAtLoad(this)::get);
    }

    @Override
    public Set<String> uniqueSymbols() throws IOException {
        return new ElfSymbols(this, SHT_DYNSYM).unique();
    }

    @Override
    public Set<String> versionedSymbols() throws IOException {
        return new ElfSymbols(this, SHT_DYNSYM).versioned(dynamic().definedVersions());
    }

    @Override
    public Map<String, String> symbolVersions() throws IOException {
        Map<Integer, String> defined = dynamic().definedVersions();
        Map<String, String> versions = new TreeMap<>();
        if (!defined.isEmpty()) {
            new ElfSymbols(this, SHT_DYNSYM).exports().forEach((symbol, number) -> {
                String version = defined.get(number);
                // The linker marks each version with a symbol of the same name.
                if (version != null && !version.equals(symbol)) {
                    versions.put(symbol, version);
                }
            });
        }
        return versions;
    }

    @Override
    public List<FileRegion> constants() throws IOException {
        List<Section> sections = sections();
        int namesAt = sectionOfNames();
        if (namesAt == 0 || namesAt >= sections.size()) {
            return List.of(file);
        }
        ByteBuffer names = read(sections.get(namesAt));
        List<FileRegion> found = new ArrayList<>();
        for (Section section : sections) {
            if (section.type() == SHT_PROGBITS
                    && FileRegion.string(names, section.name()).startsWith(".rodata")) {
                found.add(file.part(section.offset(), section.size()));
            }
        }
        return found;
    }

    @Override
    public Optional<String> fixedAddress(Predicate<String> near) throws IOException {
        return header.getShort(16) == ET_REL ? ElfRelocations.fixedAddress(this, near) : Optional.empty();
    }

    String architecture() {
        boolean little = order.equals(ByteOrder.LITTLE_ENDIAN);
        return switch (half(18)) {
            case 3 -> "x86";
            case 8 -> wide ? "mips64" : "mips";
            case 20 -> "ppc";
            case 21 -> little ? "ppc64le" : "ppc64";
            case 22 -> wide ? "s390x" : "s390";
            case 40 -> "arm";
            case 62 -> wide ? "x64" : "x32";
            case 183 -> "arm64";
            case 243 -> wide ? "riscv64" : "riscv32";
            case 258 -> wide ? "loongarch64" : "loongarch32";
            default -> "ELF machine " + half(18);
        };
    }

    /** A copy of the file's header. */
    ByteBuffer header() throws IOException {
        return read(0, header.limit());
    }

    /** The index of the section that holds the sections' names. */
    int sectionOfNames() {
        return half(wide ? 62 : 50);
    }

    ByteBuffer sectionTable() throws IOException {
        long offset = word(header, sectionTableField());
        if (offset == 0) {
            return read(0, 0);
        }
        int size = sectionSize();
        // More sections than the header can count are counted in the first one.
        long count =
                half(sectionCountField()) != 0 ? half(sectionCountField()) : word(read(offset, size), wide ? 32 : 20);
        return read(offset, (count & 0xffffffffL) * size);
    }

    /** Where the file's header states the offset of the section table. */
    int sectionTableField() {
        return wide ? 40 : 32;
    }

    int sectionCountField() {
        return wide ? 60 : 48;
    }

    /** Where a section's header states the offset of its content. */
    int sectionOffsetField() {
        return wide ? 24 : 16;
    }

    int sectionSize() {
        return wide ? 64 : 40;
    }

    List<Section> sections() throws IOException {
        ByteBuffer table = sectionTable();
        List<Section> sections = new ArrayList<>();
        for (int at = 0; at < table.limit(); at += sectionSize()) {
            sections.add(new Section(
                    table.getInt(at),
                    table.getInt(at + 4),
                    word(table, at + 8),
                    word(table, at + sectionOffsetField()),
                    word(table, at + (wide ? 32 : 20)),
                    table.getInt(at + (wide ? 40 : 24)),
                    table.getInt(at + (wide ? 44 : 28))));
        }
        return sections;
    }

    static Optional<Section> first(List<Section> sections, int type) {
        return sections.stream().filter(section -> section.type() == type).findFirst();
    }

    ByteBuffer read(Section section) throws IOException {
        return read(section.offset(), section.size());
    }

    ByteBuffer read(long offset, long length) throws IOException {
        return file.read(offset, length, order);
    }

    String string(long offset) throws IOException {
        return file.string(offset);
    }

    int wordSize() {
        return wide ? 8 : 4;
    }

    long word(ByteBuffer bytes, int at) {
        return wide ? bytes.getLong(at) : Integer.toUnsignedLong(bytes.getInt(at));
    }

    void putWord(ByteBuffer bytes, int at, long value) {
        if (wide) {
            bytes.order(order).putLong(at, value);
        } else {
            bytes.order(order).putInt(at, (int) value);
        }
    }

    private int half(int at) {
        return Short.toUnsignedInt(header.getShort(at));
    }

    /** The end of all that the loader reads: the segments and their table. */
    long loadedEnd() throws IOException {
        long end = word(header, segmentTableField()) + segmentTable().limit();
        for (Segment segment : segments(type -> true)) {
            end = Math.max(end, file.part(segment.offset(), segment.size()).size() + segment.offset());
        }
        return end;
    }

    List<Segment> segments(int wanted) throws IOException {
        return segments(type -> type == wanted);
    }

    private List<Segment> segments(IntPredicate wanted) throws IOException {
        ByteBuffer table = segmentTable();
        int step = wordSize();
        List<Segment> segments = new ArrayList<>();
        for (int at = 0; at < table.limit(); at += segmentSize()) {
            if (wanted.test(table.getInt(at))) {
                Segment segment =
                        new Segment(word(table, at + step), word(table, at + 2 * step), word(table, at + 4 * step));
                // A library that is cut short kills the process that maps it.
                file.part(segment.size() == 0 ? 0 : segment.offset(), segment.size());
                segments.add(segment);
            }
        }
        return segments;
    }

    ByteBuffer segmentTable() throws IOException {
        return read(word(header, segmentTableField()), (long) half(segmentCountField()) * segmentSize());
    }

    /** Where the file's header states the offset of the program headers. */
    int segmentTableField() {
        return wide ? 32 : 28;
    }

    int segmentCountField() {
        return wide ? 56 : 44;
    }

    int segmentSize() {
        return wide ? 56 : 32;
    }

    ElfDynamic dynamic() throws IOException {
        return new ElfDynamic(this, segments(PT_DYNAMIC).stream().findFirst().orElse(new Segment(0, 0, 0)));
    }

    private @Nullable String buildId() throws IOException {
        for (Segment segment : segments(PT_NOTE)) {
            // The id is among the first notes. GPU code can add megabytes of others.
            ByteBuffer notes = read(segment.offset(), Math.min(segment.size(), 4096));
            for (long at = 0; at + 16 <= notes.limit(); ) {
                long nameSize = Integer.toUnsignedLong(notes.getInt((int) at));
                long size = Integer.toUnsignedLong(notes.getInt((int) at + 4));
                long content = at + 12 + ((nameSize + 3) & ~3L);
                if (notes.getInt((int) at + 8) == NT_GNU_BUILD_ID && nameSize == 4 && content + size <= notes.limit()) {
                    return HexFormat.of().formatHex(FileRegion.bytes(notes, (int) content, (int) size));
                }
                at = content + ((size + 3) & ~3L);
            }
        }
        return null;
    }
}
