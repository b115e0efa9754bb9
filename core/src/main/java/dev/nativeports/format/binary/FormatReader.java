package dev.nativeports.format.binary;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** One file format's reader, over one file or archive member. */
interface FormatReader {
    Binary describe() throws IOException;

    Set<String> exportedSymbols() throws IOException;

    /** Every export that has a version, old ones too, as its name, {@code @} and that version. */
    default Set<String> versionedSymbols() throws IOException {
        return Set.of();
    }

    /** The default version of each export that has one. Only ELF has versions. */
    default Map<String, String> symbolVersions() throws IOException {
        return Map.of();
    }

    /** Only ELF lets a library use a symbol without saying whose it is. */
    default Set<String> undefinedSymbols() throws IOException {
        return Set.of();
    }

    /** What other libraries can be bound to at load. Only ELF keeps symbols that no new link can use. */
    default Set<String> definedSymbols() throws IOException {
        return exportedSymbols();
    }

    /** What a shared library takes from others by name, but for what it can do without. */
    default List<Import> imports() throws IOException {
        return List.of();
    }

    /** Only a dylib can pass on all of another's symbols as its own. */
    default List<String> reexported() throws IOException {
        return List.of();
    }

    /** Only ELF has symbols that a whole process shares by name. */
    default Set<String> uniqueSymbols() throws IOException {
        return Set.of();
    }

    /** Only Mach-O states the oldest system that loads it. */
    default Optional<String> oldestMacOs() throws IOException {
        return Optional.empty();
    }

    /** Only a PE file can be the work of Microsoft's compiler. */
    default Optional<String> microsoftToolset() throws IOException {
        return Optional.empty();
    }

    /** Where string constants are. */
    List<FileRegion> constants() throws IOException;

    /** What keeps this code out of a shared library. Only ELF has code that is not position-independent. */
    default Optional<String> fixedAddress(Predicate<String> near) throws IOException {
        return Optional.empty();
    }

    /** The reader for these bytes. Of a universal file it takes the slice for {@code architecture}, or the first. */
    static Optional<FormatReader> of(FileRegion bytes, String architecture) throws IOException {
        FileRegion slice = MachO.slice(bytes, architecture);
        String magic = slice.text(0, 8);
        if (magic.startsWith("\177ELF")) {
            return Optional.of(new Elf(slice));
        }
        if (magic.equals(StaticArchive.MAGIC)) {
            return Optional.of(new StaticArchive(slice));
        }
        if (magic.startsWith("MZ")) {
            return Optional.of(new Pe(slice));
        }
        return MachO.begins(magic) ? Optional.of(new MachO(slice)) : Optional.empty();
    }
}
