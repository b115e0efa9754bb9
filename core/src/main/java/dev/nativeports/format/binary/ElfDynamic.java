package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An ELF file's dynamic segment, read as the loader reads it: with no help from section headers. */
final class ElfDynamic {
    private static final long DT_NEEDED = 1;
    private static final long DT_STRTAB = 5;
    private static final long DT_SONAME = 14;
    static final long DT_RPATH = 15;
    static final long DT_RUNPATH = 29;
    private static final long DT_FLAGS_1 = 0x6ffffffb;
    private static final long DT_VERDEF = 0x6ffffffc;
    private static final long DT_VERNEED = 0x6ffffffe;
    private static final long DF_1_PIE = 0x08000000;
    private static final int VER_FLG_BASE = 1;
    private static final int VER_FLG_WEAK = 2;

    /** Symbols refer to versions by a 15-bit number. */
    private static final int MOST_VERSIONS = 1 << 15;

    private final Elf elf;
    private final List<Elf.Segment> loads;
    private final Map<Long, List<Long>> entries = new HashMap<>();

    ElfDynamic(Elf elf, ByteBuffer table, List<Elf.Segment> loads) {
        this.elf = elf;
        this.loads = loads;
        int word = elf.wordSize();
        for (int at = 0; at + 2 * word <= table.limit() && elf.word(table, at) != 0; at += 2 * word) {
            entries.computeIfAbsent(elf.word(table, at), tag -> new ArrayList<>())
                    .add(elf.word(table, at + word));
        }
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
        return names(entries.containsKey(DT_RUNPATH) ? DT_RUNPATH : DT_RPATH).stream()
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
                    throw new MalformedBinary("it needs more symbol versions than ELF allows");
                }
                if ((version.getShort(4) & VER_FLG_WEAK) == 0) {
                    versions.add(name(version.getInt(8)));
                }
            }
            found.put(name(library.getInt(4)), List.copyOf(versions));
        }
        return Collections.unmodifiableMap(found);
    }

    List<String> definedVersions() throws IOException {
        List<String> found = new ArrayList<>();
        for (long at : chain(DT_VERDEF, 20)) {
            ByteBuffer version = elf.read(at, 20);
            if ((version.getShort(2) & VER_FLG_BASE) == 0) {
                found.add(name(elf.read(at + version.getInt(12), 4).getInt(0)));
            }
        }
        return List.copyOf(found);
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
        throw new MalformedBinary("its list of symbol versions has no end");
    }

    private List<Long> values(long tag) {
        return entries.getOrDefault(tag, List.of());
    }

    private List<String> names(long tag) throws IOException {
        List<String> names = new ArrayList<>();
        for (long value : values(tag)) {
            names.add(name(value));
        }
        return List.copyOf(names);
    }

    private String name(long index) throws IOException {
        if (values(DT_STRTAB).isEmpty()) {
            throw new MalformedBinary("its dynamic segment has no string table");
        }
        return elf.string(offset(values(DT_STRTAB).get(0)) + index);
    }

    private long offset(long address) throws MalformedBinary {
        for (Elf.Segment load : loads) {
            if (address >= load.address() && address - load.address() < load.size()) {
                return load.offset() + address - load.address();
            }
        }
        throw new MalformedBinary("its dynamic segment points outside the loaded segments");
    }
}
