package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads relocations on x64 and arm64: those that a linker refuses in a shared library, and those that a loader cannot put off. */
final class ElfRelocations {
    static final int SHT_RELA = 4;
    private static final long SHF_WRITE = 1;

    /** Relocations that no shared library may hold: short absolute addresses, and a program's own thread storage. */
    private static final Map<String, Map<Integer, String>> NEVER = Map.of(
            "x64", Map.of(10, "R_X86_64_32", 11, "R_X86_64_32S", 23, "R_X86_64_TPOFF32"),
            "arm64",
                    Map.of(
                            258, "R_AARCH64_ABS32",
                            264, "R_AARCH64_MOVW_UABS_G0_NC",
                            549, "R_AARCH64_TLSLE_ADD_TPREL_HI12"));

    /** Relocations that need the symbol nearby. Code built for a position-independent program has these. */
    private static final Map<String, Map<Integer, String>> ONLY_LOCAL =
            Map.of("x64", Map.of(2, "R_X86_64_PC32"), "arm64", Map.of(275, "R_AARCH64_ADR_PREL_PG_HI21"));

    private static final Map<String, Integer> LAZY_CALL = Map.of("x64", 7, "arm64", 1026);

    private ElfRelocations() {}

    /** The numbers of a shared library's symbols whose addresses it takes as it loads. */
    static BitSet boundAtLoad(Elf library) throws IOException {
        BitSet symbols = new BitSet();
        Integer lazy = LAZY_CALL.get(library.architecture());
        for (Elf.Section section : library.sections()) {
            if (lazy != null
                    && library.wordSize() == 8
                    && section.type() == SHT_RELA
                    && (section.flags() & Elf.SHF_ALLOC) != 0) {
                ByteBuffer relocations = library.read(section);
                for (int at = 0; at + 24 <= relocations.limit(); at += 24) {
                    long info = relocations.getLong(at + 8);
                    if ((int) info != lazy && info >= 0) {
                        symbols.set((int) (info >>> 32));
                    }
                }
            }
        }
        return symbols;
    }

    /** {@code near} tells the symbols that the shared library will define itself, and bind its own uses to. */
    static Optional<String> fixedAddress(Elf object, Predicate<String> near) throws IOException {
        Map<Integer, String> never = NEVER.get(object.architecture());
        Map<Integer, String> onlyLocal = ONLY_LOCAL.get(object.architecture());
        List<Elf.Section> sections = object.sections();
        Optional<Elf.Section> table = Elf.first(sections, Elf.SHT_SYMTAB);
        if (never == null || onlyLocal == null || object.wordSize() != 8 || table.isEmpty()) {
            return Optional.empty();
        }
        ElfSymbols symbols = new ElfSymbols(object, Elf.SHT_SYMTAB);
        for (Elf.Section section : sections) {
            long flags =
                    section.type() == SHT_RELA ? sections.get(section.info()).flags() : 0;
            if ((flags & (Elf.SHF_ALLOC | SHF_WRITE)) != Elf.SHF_ALLOC) {
                continue;
            }
            ByteBuffer relocations = object.read(section);
            for (int at = 0; at + 24 <= relocations.limit(); at += 24) {
                long info = relocations.getLong(at + 8);
                ElfSymbols.Symbol symbol = symbols.get((int) (info >>> 32));
                String refused = never.get((int) info);
                if (refused == null
                        && symbol.preemptible()
                        && !symbol.defined()
                        && onlyLocal.containsKey((int) info)
                        && !near.test(FileRegion.string(symbols.names(), symbol.name()))) {
                    refused = onlyLocal.get((int) info);
                }
                if (refused != null) {
                    String name = FileRegion.string(symbols.names(), symbol.name());
                    return Optional.of(refused + (name.isEmpty() ? "" : " against " + name));
                }
            }
        }
        return Optional.empty();
    }
}
