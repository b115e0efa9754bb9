package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes the copy of an ELF shared library that goes into a package or a portable jar: no symbol table, no debugging
 * information, and no path of the machine that built it.
 *
 * <p>Unlike {@code strip}, this needs no tool for the payload's architecture, and moves no byte that the loader maps,
 * so it is safe on a file that patchelf has rearranged.
 */
public final class ElfCopy {

    private ElfCopy() {}

    /**
     * Fills {@code copy}, an empty file.
     *
     * @param prefix where the library was installed, if its strings may name that folder
     * @param place where a package has a path that lay below the prefix, without the leading slash
     */
    public static Path of(Path library, Path copy, @Nullable Path prefix, UnaryOperator<String> place)
            throws IOException {
        boolean foreign = Binaries.read(library).runPaths().stream().anyMatch(path -> !path.matches("[$][{]?ORIGIN.*"));
        Binaries.copy(library, copy, (original, target) -> {
            FileRegion file = strip(original.appendTo(target));
            if (foreign) {
                new ElfLinks(file).dropRunPath();
            }
            if (prefix != null) {
                PrefixPaths.relocate(file, prefix, place);
            }
        });
        return copy;
    }

    /** Whether it has a symbol table or debugging information. */
    static boolean hasUnwanted(FileRegion file) throws IOException {
        Elf elf = new Elf(file);
        return !unwanted(elf, elf.sections()).isEmpty();
    }

    static void relink(FileRegion copy, Relinking how) throws IOException {
        how.relocate(new ElfLinks(strip(copy)).relink(how));
    }

    /** Blanks the headers of the unwanted sections, so that no index changes, and closes the gap after the segments. */
    static FileRegion strip(FileRegion file) throws IOException {
        Elf elf = new Elf(file);
        List<Elf.Section> sections = elf.sections();
        Set<Integer> unwanted = unwanted(elf, sections);
        if (unwanted.isEmpty()) {
            return file;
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
                if (liesBetweenSegments(elf, section)) {
                    file.part(section.offset(), section.size()).blank();
                }
            } else if (section.type() != Elf.SHT_NOBITS && section.offset() + section.size() > mapped) {
                end = FileRegion.aligned(end, 8);
                elf.putWord(headers, header + elf.sectionOffsetField(), end);
                moved.put(end, elf.read(section));
                end += section.size();
            }
        }
        end = FileRegion.aligned(end, 8);
        ByteBuffer start = elf.header();
        elf.putWord(start, elf.sectionTableField(), end);
        moved.put(0L, start);
        moved.put(end, headers);
        FileRegion stripped = file.resize(mapped).resize(end + headers.limit());
        for (Map.Entry<Long, ByteBuffer> part : moved.entrySet()) {
            stripped.write(part.getKey(), part.getValue());
        }
        return stripped;
    }

    /** patchelf adds segments behind the debugging information, which then cannot be cut off. */
    private static boolean liesBetweenSegments(Elf elf, Elf.Section section) throws IOException {
        long end = section.offset() + section.size();
        return section.type() != Elf.SHT_NOBITS
                && end <= elf.loadedEnd()
                && elf.segments(Elf.PT_LOAD).stream()
                        .allMatch(load -> end <= load.offset() || section.offset() >= load.offset() + load.size());
    }

    private static Set<Integer> unwanted(Elf elf, List<Elf.Section> sections) throws IOException {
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
}
