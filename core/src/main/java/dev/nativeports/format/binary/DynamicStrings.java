package dev.nativeports.format.binary;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;

/** Edits the strings that an ELF file gives the loader, in place, so that nothing else in the file moves. */
public final class DynamicStrings {

    private DynamicStrings() {}

    /** What a file says to the loader, if it is a sound ELF library or program and not a link to one. */
    public static Optional<Binary> describe(Path file) {
        return Binaries.describe(file)
                .filter(binary -> binary.format() == Binary.Format.ELF
                        && (binary.kind() == Binary.Kind.SHARED || binary.kind() == Binary.Kind.EXECUTABLE));
    }

    /** Replaces a whole string by one that is no longer. */
    public static void replace(Path file, String from, String to) throws IOException {
        byte[] old = from.getBytes(StandardCharsets.UTF_8);
        byte[] replacement = FileRegion.terminated(to);
        if (replacement.length > old.length + 1) {
            throw new PortException(ErrorKind.BAD_BINARY, file + " has no room for " + to + " in place of " + from);
        }
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            Elf elf = new Elf(new FileRegion(channel, 0, channel.size()));
            List<Elf.Section> sections = elf.sections();
            Elf.Section table = Elf.first(sections, Elf.SHT_DYNAMIC)
                    .filter(dynamic -> dynamic.link() >= 0 && dynamic.link() < sections.size())
                    .map(dynamic -> sections.get(dynamic.link()))
                    .orElseThrow(
                            () -> new PortException(ErrorKind.BAD_BINARY, file + " has no table of dynamic strings"));
            String strings = new String(elf.read(table).array(), StandardCharsets.ISO_8859_1);
            String sought = "\0" + new String(old, StandardCharsets.ISO_8859_1) + "\0";
            int at = strings.indexOf(sought);
            if (at < 0) {
                throw new PortException(
                        ErrorKind.BAD_BINARY, file + " does not hold " + from + " as a string of its own");
            }
            // The old tail stays, because linkers let a symbol's name share the end of a longer string.
            for (; at >= 0; at = strings.indexOf(sought, at + 1)) {
                channel.write(ByteBuffer.wrap(replacement), table.offset() + at + 1);
            }
        }
    }
}
