package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which sections of some ELF objects refer to which. Those that are named after one C++ symbol count as one. */
public final class ElfReferences {
    /** By the name of a section or a global symbol, the sections that refer to it and the global symbols that are in it. */
    private final Map<String, List<String>> users = new HashMap<>();

    private ElfReferences() {}

    /** It leaves out what is no 64-bit ELF object. */
    public static ElfReferences of(List<Path> objects) throws IOException {
        ElfReferences all = new ElfReferences();
        for (Path object : objects) {
            try (FileChannel channel = FileChannel.open(object)) {
                if (FormatReader.of(new FileRegion(channel, 0, channel.size()), "")
                                        .orElse(null)
                                instanceof Elf elf
                        && elf.wordSize() == 8
                        && Elf.first(elf.sections(), Elf.SHT_SYMTAB).isPresent()) {
                    all.add(elf, object);
                }
            }
        }
        return all;
    }

    /** The global symbols and the sections that a linker cannot keep without this section. */
    public Set<String> needing(String section) {
        Set<String> found = new HashSet<>();
        Deque<String> pending = new ArrayDeque<>(List.of(section));
        while (!pending.isEmpty()) {
            users.getOrDefault(pending.remove(), List.of()).stream()
                    .filter(found::add)
                    .forEach(pending::add);
        }
        return found;
    }

    private void add(Elf object, Path file) throws IOException {
        List<Elf.Section> sections = object.sections();
        if (object.sectionOfNames() >= sections.size()) {
            return;
        }
        ByteBuffer titles = object.read(sections.get(object.sectionOfNames()));
        List<String> names = new ArrayList<>();
        for (Elf.Section section : sections) {
            String title = FileRegion.string(titles, section.name());
            names.add(title.contains("._Z") ? title : title + " of " + file);
        }
        ElfSymbols symbols = new ElfSymbols(object, Elf.SHT_SYMTAB);
        List<String> targets = new ArrayList<>();
        for (int i = 0; i < symbols.count(); i++) {
            int home = symbols.sectionOf(i);
            String section = home < names.size() ? names.get(home) : names.get(0);
            targets.add(
                    symbols.isGlobal(i)
                            ? FileRegion.string(symbols.names(), symbols.get(i).name())
                            : section);
            if (symbols.isGlobal(i)) {
                use(section, targets.get(i));
            }
        }
        for (Elf.Section section : sections) {
            if (section.type() == ElfRelocations.SHT_RELA) {
                ByteBuffer relocations = object.read(section);
                for (int at = 0; at + 24 <= relocations.limit(); at += 24) {
                    use(targets.get((int) (relocations.getLong(at + 8) >>> 32)), names.get(section.info()));
                }
            }
        }
    }

    private void use(String used, String user) {
        users.computeIfAbsent(used, name -> new ArrayList<>()).add(user);
    }
}
