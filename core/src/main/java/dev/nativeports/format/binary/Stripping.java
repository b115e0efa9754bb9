package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Takes the symbol table and the debugging information out of ELF and PE libraries. Mach-O files keep the latter elsewhere. */
public final class Stripping {
    private Stripping() {}

    /** Whether a file is a binary that has either. */
    public static boolean canShrink(Path file) throws IOException {
        if (!Binaries.isBinary(file)) {
            return false;
        }
        Binary binary = Binaries.read(file);
        try (FileChannel channel = FileChannel.open(file)) {
            FileRegion bytes = new FileRegion(channel, 0, channel.size());
            return switch (binary.format()) {
                case ELF -> ElfCopy.hasUnwanted(bytes);
                case PE ->
                    binary.kind() == Binary.Kind.SHARED && PeSymbols.of(bytes).isPresent();
                default -> false;
            };
        }
    }

    /** Makes a copy of such a file that differs only in having neither. */
    public static void copy(Path library, Path copy) {
        boolean elf = Binaries.read(library).format() == Binary.Format.ELF;
        Binaries.copy(library, copy, (original, target) -> {
            FileRegion file = original.appendTo(target);
            if (elf) {
                ElfCopy.strip(file);
            } else {
                PeSymbols.strip(file);
            }
        });
    }
}
