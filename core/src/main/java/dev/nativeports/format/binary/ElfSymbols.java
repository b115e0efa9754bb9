package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One of an ELF file's symbol tables. */
final class ElfSymbols {
    private static final int SHT_GNU_VERSYM = 0x6fffffff;
    private static final int STB_GLOBAL = 1;
    private static final int STB_WEAK = 2;
    private static final int STB_GNU_UNIQUE = 10;
    private static final int STT_OBJECT = 1;
    private static final int STT_TLS = 6;
    private static final short NO_VERSION = 1;

    private final Elf elf;
    private final List<Elf.Section> sections;
    private final Elf.Section section;
    private final ByteBuffer table;
    private final boolean wide;
    private @Nullable ByteBuffer names;

    /** A symbol. One that is {@code open} is global and visible outside its library. */
    record Symbol(int name, boolean defined, boolean open, boolean preemptible) {}

    ElfSymbols(Elf elf, int sectionType) throws IOException {
        this.elf = elf;
        sections = elf.sections();
        section = Elf.first(sections, sectionType)
                .orElseThrow(() -> new MalformedBinaryException("it has no table of symbols to link with"));
        table = elf.read(section);
        wide = elf.wordSize() == 8;
    }

    int count() {
        return table.limit() / (wide ? 24 : 16);
    }

    Symbol get(int index) {
        int at = index * (wide ? 24 : 16);
        boolean global = isGlobal(index);
        int visibility = table.get(at + (wide ? 5 : 13)) & 3;
        return new Symbol(
                table.getInt(at),
                sectionOf(index) != 0,
                global && (visibility == 0 || visibility == 3),
                global && visibility == 0);
    }

    boolean isGlobal(int index) {
        return (table.get(info(index)) & 0xf0) != 0;
    }

    int sectionOf(int index) {
        return Short.toUnsignedInt(table.getShort(wide ? index * 24 + 6 : index * 16 + 14));
    }

    /** The table in which a symbol's name is an offset. */
    ByteBuffer names() throws IOException {
        if (names == null) {
            names = elf.read(sections.get(section.link()));
        }
        return names;
    }

    /** What a new link can use, each with the number of its version. */
    Map<String, Integer> exports() throws IOException {
        ByteBuffer versions = versions();
        Map<String, Integer> exported = new HashMap<>();
        for (int i = 1; i < count(); i++) {
            Symbol symbol = get(i);
            // The top bit marks a version kept for old programs.
            int version = versions.getShort(2 * i);
            if (symbol.defined() && symbol.open() && version >= 0) {
                exported.put(FileRegion.string(names(), symbol.name()), version);
            }
        }
        return exported;
    }

    /** What it defines in one of these versions, as {@code name@version}. */
    Set<String> versioned(Map<Integer, String> versionNames) throws IOException {
        ByteBuffer versions = versions();
        Set<String> found = new HashSet<>();
        for (int i = 1; i < count(); i++) {
            Symbol symbol = get(i);
            String version = versionNames.get(versions.getShort(2 * i) & Short.MAX_VALUE);
            if (symbol.defined() && symbol.open() && version != null) {
                found.add(FileRegion.string(names(), symbol.name()) + "@" + version);
            }
        }
        return found;
    }

    /** Gives the global symbols of these names the default visibility, in the object's {@code file}. */
    void reveal(Set<String> wanted, FileRegion file) throws IOException {
        for (int i = 1; i < count(); i++) {
            int at = i * (wide ? 24 : 16);
            int other = at + (wide ? 5 : 13);
            if ((table.get(other - 1) & 0xf0) != 0 && wanted.contains(FileRegion.string(names(), table.getInt(at)))) {
                table.put(other, (byte) (table.get(other) & ~3));
            }
        }
        file.write(section.offset(), table);
    }

    /** The symbols that it defines with the binding {@code STB_GNU_UNIQUE}. */
    Set<String> unique() throws IOException {
        Set<String> unique = new HashSet<>();
        for (int i = 1; i < count(); i++) {
            if (isUnique(i)) {
                unique.add(FileRegion.string(names(), get(i).name()));
            }
        }
        return unique;
    }

    /** Gives unique symbols the ordinary binding, in the library's {@code file}. The {@code imported} become undefined. */
    void rebind(Set<String> exported, Set<String> imported, FileRegion file) throws IOException {
        ByteBuffer versions = versions();
        for (int i = 1; i < count(); i++) {
            String name = isUnique(i) ? FileRegion.string(names(), get(i).name()) : "";
            if (imported.contains(name)) {
                undefine(i);
                versions.putShort(2 * i, NO_VERSION);
            }
            if (imported.contains(name) || exported.contains(name)) {
                makeGlobal(i);
            }
        }
        file.write(section.offset(), table);
        Optional<Elf.Section> versioned = Elf.first(sections, SHT_GNU_VERSYM);
        if (versioned.isPresent()) {
            file.write(versioned.get().offset(), versions);
        }
    }

    /** Turns the mergeable variables of these names into references, in the object's {@code file}. */
    void importVariables(Predicate<String> offered, FileRegion file) throws IOException {
        for (int i = 1; i < count(); i++) {
            int binding = (table.get(info(i)) & 0xf0) >> 4;
            int type = table.get(info(i)) & 0xf;
            Symbol symbol = get(i);
            if ((binding == STB_WEAK || binding == STB_GNU_UNIQUE)
                    && (type == STT_OBJECT || type == STT_TLS)
                    && symbol.defined()
                    && symbol.preemptible()
                    && offered.test(FileRegion.string(names(), symbol.name()))) {
                undefine(i);
                makeGlobal(i);
            }
        }
        file.write(section.offset(), table);
    }

    private void undefine(int index) {
        int at = index * (wide ? 24 : 16);
        table.putShort(at + (wide ? 6 : 14), (short) 0).put(at + (wide ? 8 : 4), new byte[wide ? 16 : 8]);
    }

    private void makeGlobal(int index) {
        table.put(info(index), (byte) ((STB_GLOBAL << 4) | (table.get(info(index)) & 0xf)));
    }

    /** Each symbol's version number, which is 0 in a file that has no versions. */
    private ByteBuffer versions() throws IOException {
        Optional<Elf.Section> versioned = Elf.first(sections, SHT_GNU_VERSYM);
        return versioned.isPresent() ? elf.read(versioned.get()) : ByteBuffer.allocate(2 * count());
    }

    private boolean isUnique(int index) {
        return (table.get(info(index)) & 0xf0) == STB_GNU_UNIQUE << 4
                && get(index).defined();
    }

    /** Where a symbol's binding and type are. */
    private int info(int index) {
        return wide ? index * 24 + 4 : index * 16 + 12;
    }

    /** What others can be bound to, in any version. */
    Set<String> defined() throws IOException {
        Set<String> defined = new HashSet<>();
        for (int i = 1; i < count(); i++) {
            Symbol symbol = get(i);
            if (symbol.defined() && symbol.open()) {
                defined.add(FileRegion.string(names(), symbol.name()));
            }
        }
        return defined;
    }

    /** The undefined symbols that are not weak. A variable is always bound at load. */
    List<Import> imports(Map<Integer, String> librariesByVersion, IntPredicate boundAtLoad) throws IOException {
        ByteBuffer versions = versions();
        List<Import> imports = new ArrayList<>();
        for (int i = 1; i < count(); i++) {
            int type = table.get(info(i)) & 0xf;
            if (!get(i).defined() && (table.get(info(i)) & 0xf0) == STB_GLOBAL << 4) {
                imports.add(new Import(
                        FileRegion.string(names(), get(i).name()),
                        librariesByVersion.get(versions.getShort(2 * i) & Short.MAX_VALUE),
                        boundAtLoad.test(i) || type == STT_OBJECT || type == STT_TLS));
            }
        }
        return imports;
    }

    Set<String> undefined() throws IOException {
        Set<String> undefined = new HashSet<>();
        for (int i = 1; i < count(); i++) {
            if (!get(i).defined()) {
                undefined.add(FileRegion.string(names(), get(i).name()));
            }
        }
        return undefined;
    }
}
