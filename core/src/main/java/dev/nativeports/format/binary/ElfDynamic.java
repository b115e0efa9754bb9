package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An ELF file's dynamic segment, read as the loader reads it: with no help from section headers. */
final class ElfDynamic {
    static final long DT_NEEDED = 1;
    static final long DT_STRTAB = 5;
    static final long DT_STRSZ = 10;
    static final long DT_SONAME = 14;
    static final long DT_RPATH = 15;
    private static final long DT_BIND_NOW = 24;
    private static final long DT_RUNPATH = 29;
    private static final long DT_FLAGS = 30;
    private static final long DT_RELR = 36;
    private static final long DT_FLAGS_1 = 0x6ffffffb;
    private static final long DT_VERDEF = 0x6ffffffc;
    private static final long DT_VERNEED = 0x6ffffffe;
    private static final long DF_BIND_NOW = 8;
    private static final long DF_1_NOW = 1;
    private static final long DF_1_PIE = 0x08000000;
    private static final String GLIBC = "libc.so.6";
    private static final int VER_FLG_BASE = 1;
    private static final int VER_FLG_WEAK = 2;

    /** Symbols refer to versions by a 15-bit number. */
    private static final int MOST_VERSIONS = 1 << 15;

    private final Elf elf;
    private final Elf.Segment segment;
    private final List<Elf.Segment> loads;
    private final List<Entry> entries = new ArrayList<>();

    record Entry(long tag, long value) {
        boolean isRunPath() {
            return tag == DT_RPATH || tag == DT_RUNPATH;
        }
    }

    ElfDynamic(Elf elf, Elf.Segment segment) throws IOException {
        this.elf = elf;
        this.segment = segment;
        this.loads = elf.segments(Elf.PT_LOAD);
        ByteBuffer table = elf.read(segment.offset(), segment.size());
        int word = elf.wordSize();
        for (int at = 0; at + 2 * word <= table.limit() && elf.word(table, at) != 0; at += 2 * word) {
            entries.add(new Entry(elf.word(table, at), elf.word(table, at + word)));
        }
    }

    Elf.Segment segment() {
        return segment;
    }

    List<Entry> entries() {
        return List.copyOf(entries);
    }

    /** Where the string table is in the file. */
    long stringsAt() throws MalformedBinaryException {
        return offset(ofStrings(DT_STRTAB));
    }

    ByteBuffer strings() throws IOException {
        return elf.read(stringsAt(), ofStrings(DT_STRSZ));
    }

    /** The places in the file that hold the string index of a library whose versions are needed. */
    List<Long> versionedLibraryFields() throws IOException {
        return chain(DT_VERNEED, 16).stream().map(at -> at + 4).toList();
    }

    /** The places in the file that hold the string index of a version, needed or defined. */
    List<Long> versionNameFields() throws IOException {
        List<Long> fields = new ArrayList<>();
        for (long at : chain(DT_VERNEED, 16)) {
            links(at + elf.read(at, 16).getInt(8), 16).forEach(version -> fields.add(version + 8));
        }
        for (long at : chain(DT_VERDEF, 20)) {
            fields.addAll(links(at + elf.read(at, 20).getInt(12), 8));
        }
        return fields;
    }

    boolean isProgram() {
        return values(DT_FLAGS_1).stream().anyMatch(flags -> (flags & DF_1_PIE) != 0);
    }

    @Nullable
    String soname() throws IOException {
        return names(DT_SONAME).stream().findFirst().orElse(null);
    }

    List<String> needed() throws IOException {
        return names(DT_NEEDED);
    }

    List<String> runPaths() throws IOException {
        return names(values(DT_RUNPATH).isEmpty() ? DT_RPATH : DT_RUNPATH).stream()
                .flatMap(paths -> Arrays.stream(paths.split(":", -1)))
                .filter(path -> !path.isEmpty())
                .toList();
    }

    Map<String, List<String>> neededVersions() throws IOException {
        Map<String, List<String>> found = new LinkedHashMap<>();
        int count = 0;
        for (long at : chain(DT_VERNEED, 16)) {
            ByteBuffer library = elf.read(at, 16);
            List<String> versions = new ArrayList<>();
            for (long versionAt : links(at + Integer.toUnsignedLong(library.getInt(8)), 16)) {
                ByteBuffer version = elf.read(versionAt, 16);
                if (++count > MOST_VERSIONS) {
                    throw new MalformedBinaryException("it needs more symbol versions than ELF allows");
                }
                if ((version.getShort(4) & VER_FLG_WEAK) == 0) {
                    versions.add(name(version.getInt(8)));
                }
            }
            found.put(name(library.getInt(4)), List.copyOf(versions));
        }
        // Some linkers pack relocations and do not say so. An older glibc then skips them, and the library crashes.
        if (!values(DT_RELR).isEmpty() && needed().stream().noneMatch(name -> name.matches("libc[.]so|.*musl.*"))) {
            List<String> versions = new ArrayList<>(found.getOrDefault(GLIBC, List.of()));
            if (!versions.contains(SymbolVersion.PACKED_RELOCATIONS)) {
                versions.add(SymbolVersion.PACKED_RELOCATIONS);
                found.put(GLIBC, List.copyOf(versions));
            }
        }
        return Collections.unmodifiableMap(found);
    }

    /** The library that each needed version is of, by the number that symbols use for it. */
    Map<Integer, String> librariesByVersion() throws IOException {
        Map<Integer, String> found = new LinkedHashMap<>();
        for (long at : chain(DT_VERNEED, 16)) {
            ByteBuffer library = elf.read(at, 16);
            String name = name(library.getInt(4));
            for (long versionAt : links(at + Integer.toUnsignedLong(library.getInt(8)), 16)) {
                found.put(elf.read(versionAt, 16).getShort(6) & (MOST_VERSIONS - 1), name);
            }
        }
        return found;
    }

    /** Whether the loader looks up all functions at once, and not at their first calls. */
    boolean bindsNow() {
        return !values(DT_BIND_NOW).isEmpty()
                || values(DT_FLAGS).stream().anyMatch(flags -> (flags & DF_BIND_NOW) != 0)
                || values(DT_FLAGS_1).stream().anyMatch(flags -> (flags & DF_1_NOW) != 0);
    }

    /** By the number that symbols use for them, without the base version. */
    Map<Integer, String> definedVersions() throws IOException {
        Map<Integer, String> found = new LinkedHashMap<>();
        for (long at : chain(DT_VERDEF, 20)) {
            ByteBuffer version = elf.read(at, 20);
            if ((version.getShort(2) & VER_FLG_BASE) == 0) {
                found.put(
                        (int) version.getShort(4),
                        name(elf.read(at + version.getInt(12), 4).getInt(0)));
            }
        }
        return found;
    }

    private List<Long> chain(long tag, int size) throws IOException {
        return values(tag).isEmpty() ? List.of() : links(offset(values(tag).get(0)), size);
    }

    /** The places of records that each end with the distance to the next. */
    private List<Long> links(long first, int size) throws IOException {
        List<Long> places = new ArrayList<>();
        long at = first;
        while (places.size() < MOST_VERSIONS) {
            places.add(at);
            long next = Integer.toUnsignedLong(elf.read(at + size - 4, 4).getInt(0));
            if (next == 0) {
                return places;
            }
            at += next;
        }
        throw new MalformedBinaryException("its list of symbol versions has no end");
    }

    private List<Long> values(long tag) {
        return entries.stream()
                .filter(entry -> entry.tag() == tag)
                .map(Entry::value)
                .toList();
    }

    private List<String> names(long tag) throws IOException {
        List<String> names = new ArrayList<>();
        for (long value : values(tag)) {
            names.add(name(value));
        }
        return List.copyOf(names);
    }

    String name(long index) throws IOException {
        return elf.string(stringsAt() + index);
    }

    private long ofStrings(long tag) throws MalformedBinaryException {
        return values(tag).stream()
                .findFirst()
                .orElseThrow(() -> new MalformedBinaryException("its dynamic segment has no string table"));
    }

    private long offset(long address) throws MalformedBinaryException {
        for (Elf.Segment load : loads) {
            if (address >= load.address() && address - load.address() < load.size()) {
                return load.offset() + address - load.address();
            }
        }
        throw new MalformedBinaryException("its dynamic segment points outside the loaded segments");
    }
}
