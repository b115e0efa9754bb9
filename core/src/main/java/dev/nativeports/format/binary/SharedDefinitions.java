package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Predicate;

/**
 * Makes a C++ object file use a shared library's copy of what both got from its headers: type information, inline
 * variables, and the static variables of templates and inline functions.
 *
 * <p>Exporting ours is not enough on Linux. Libraries are opened one by one with {@code RTLD_LOCAL}, so each would bind
 * to its own copy. dyld merges such definitions across a process, so there it is enough to hide all
 * else but the entry points.
 */
public final class SharedDefinitions {
    private SharedDefinitions() {}

    /** Edits the object in place. Windows shares nothing that is not marked {@code dllimport}, so COFF stays as it is. */
    public static void share(Path object, Predicate<String> isEntryPoint, Predicate<String> exportedByLibraries)
            throws IOException {
        try (FileChannel channel = FileChannel.open(object, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            FileRegion bytes = new FileRegion(channel, 0, channel.size());
            FormatReader image = FormatReader.of(bytes, "").orElse(null);
            if (image instanceof Elf elf
                    && Elf.first(elf.sections(), Elf.SHT_SYMTAB).isPresent()) {
                new ElfSymbols(elf, Elf.SHT_SYMTAB).importVariables(exportedByLibraries, bytes);
            } else if (image instanceof MachO machO) {
                machO.hide(isEntryPoint, exportedByLibraries);
            }
        }
    }
}
