package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which sections of some COFF objects refer to which symbols. */
public final class CoffReferences {
    private static final int COMDAT = 0x1000;
    private static final int MANY_RELOCATIONS = 0x01000000;
    private static final int EXTERNAL = 2;
    private static final int STATIC = 3;
    private static final int ASSOCIATIVE = 5;
    private static final int RELOCATION = 10;

    private final List<Section> sections = new ArrayList<>();
    private final Map<String, List<Section>> definitions = new HashMap<>();

    /** What lives if this does: other sections of its object, and global symbols. */
    private static final class Section {
        final List<Section> local = new ArrayList<>();
        final List<String> global = new ArrayList<>();
        boolean root;
    }

    private record Symbol(
            String name, boolean external, @Nullable Section section) {}

    private CoffReferences() {}

    /**
     * The symbols that these objects do not define, and need only in functions and variables that no entry point reaches.
     * Each of those must have a section of its own.
     */
    public static Set<String> onlyOfDeadCode(List<Path> objects, Predicate<String> isEntryPoint) throws IOException {
        CoffReferences all = new CoffReferences();
        for (Path object : objects) {
            try (FileChannel channel = FileChannel.open(object)) {
                all.add(new FileRegion(channel, 0, channel.size()));
            }
        }
        Set<String> dead = new TreeSet<>();
        all.sections.forEach(section -> dead.addAll(section.global));
        dead.removeAll(all.definitions.keySet());
        all.reached(isEntryPoint).forEach(section -> section.global.forEach(dead::remove));
        return dead;
    }

    private Set<Section> reached(Predicate<String> isEntryPoint) {
        Deque<Section> pending = new ArrayDeque<>();
        sections.stream().filter(section -> section.root).forEach(pending::add);
        definitions.forEach((name, places) -> pending.addAll(isEntryPoint.test(name) ? places : List.of()));
        Set<Section> live = new HashSet<>();
        while (!pending.isEmpty()) {
            Section section = pending.remove();
            if (live.add(section)) {
                pending.addAll(section.local);
                section.global.forEach(name -> pending.addAll(definitions.getOrDefault(name, List.of())));
            }
        }
        return live;
    }

    /** A "big" object has a longer header, and section numbers of 32 bits. */
    private void add(FileRegion file) throws IOException {
        boolean big = file.read(0, 4).getInt(0) == Coff.ANONYMOUS;
        ByteBuffer header = file.read(0, big ? 56 : 20);
        int count = big ? header.getInt(44) : Short.toUnsignedInt(header.getShort(2));
        ByteBuffer table = file.read(header.limit(), (long) count * Coff.SECTION);
        long symbolsAt = Integer.toUnsignedLong(header.getInt(big ? 48 : 8));
        ByteBuffer records = file.read(symbolsAt, (big ? 20L : 18L) * header.getInt(big ? 52 : 12));
        long namesAt = symbolsAt + records.limit();
        ByteBuffer names = file.read(namesAt, file.size() - namesAt);

        List<Section> own = new ArrayList<>();
        while (own.size() < count) {
            own.add(new Section());
        }
        sections.addAll(own);
        Map<Section, String> titles = new HashMap<>();
        Map<Integer, Symbol> symbols = symbols(records, names, big, own, titles);
        for (int i = 0; i < count; i++) {
            Section section = own.get(i);
            int flags = table.getInt(i * Coff.SECTION + 36);
            String title = titles.getOrDefault(section, "");
            // GCC gives a function a section without making that a COMDAT.
            section.root = (flags & COMDAT) == 0 && !title.matches("[.](text|[rpx]?data|bss)[.\\w]*[$].+");
            for (int index : targets(file, table, i * Coff.SECTION, flags)) {
                Symbol symbol = symbols.getOrDefault(index, new Symbol("", false, null));
                if (symbol.external()) {
                    section.global.add(symbol.name());
                }
                if (symbol.section() != null) {
                    section.local.add(symbol.section());
                }
            }
            // Nothing refers to a function's unwinding table, whose first entry is that function.
            if (!section.root && title.startsWith(".pdata") && !section.local.isEmpty()) {
                section.local.get(0).local.add(section);
            }
        }
    }

    /** The symbols by index. Those that describe sections give the {@code titles}, and tie sections to each other. */
    private Map<Integer, Symbol> symbols(
            ByteBuffer records, ByteBuffer names, boolean big, List<Section> own, Map<Section, String> titles)
            throws MalformedBinaryException {
        int size = big ? 20 : 18;
        Map<Integer, Symbol> symbols = new HashMap<>();
        for (int at = 0; at < records.limit(); at += size * (1 + Byte.toUnsignedInt(records.get(at + size - 1)))) {
            String name = records.getInt(at) == 0
                    ? FileRegion.string(names, records.getInt(at + 4))
                    : new String(FileRegion.bytes(records, at, 8), StandardCharsets.ISO_8859_1).replace("\0", "");
            int number = big ? records.getInt(at + 12) : Short.toUnsignedInt(records.getShort(at + 12));
            Section section = number > 0 && number <= own.size() ? own.get(number - 1) : null;
            int kind = records.get(at + size - 2);
            symbols.put(at / size, new Symbol(name, kind == EXTERNAL, section));
            if (section != null && kind == EXTERNAL) {
                definitions.computeIfAbsent(name, key -> new ArrayList<>()).add(section);
            } else if (section != null && kind == STATIC && name.startsWith(".") && records.get(at + size - 1) > 0) {
                titles.putIfAbsent(section, name);
                if (records.get(at + size + 14) == ASSOCIATIVE) {
                    int high = big ? Short.toUnsignedInt(records.getShort(at + size + 16)) << 16 : 0;
                    own.get(high + Short.toUnsignedInt(records.getShort(at + size + 12)) - 1)
                            .local
                            .add(section);
                }
            }
        }
        return symbols;
    }

    /** The symbols that a section's relocations name. If there are very many, the first holds their number. */
    private static List<Integer> targets(FileRegion file, ByteBuffer table, int at, int flags) throws IOException {
        long start = Integer.toUnsignedLong(table.getInt(at + 24));
        boolean many = (flags & MANY_RELOCATIONS) != 0;
        long count = many ? file.read(start, 4).getInt(0) : Short.toUnsignedInt(table.getShort(at + 32));
        ByteBuffer relocations = file.read(start, count * RELOCATION);
        List<Integer> targets = new ArrayList<>();
        for (int next = many ? RELOCATION : 0; next < relocations.limit(); next += RELOCATION) {
            targets.add(relocations.getInt(next + 4));
        }
        return targets;
    }
}
