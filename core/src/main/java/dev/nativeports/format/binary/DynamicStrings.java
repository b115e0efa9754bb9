package dev.nativeports.format.binary;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** Edits the strings that an ELF file gives the loader, in place, so that nothing else in the file moves. */
public final class DynamicStrings {
    private static final int SECTION_DYNAMIC = 6;
    private static final int LARGEST_TABLE = 64 << 20;

    private DynamicStrings() {}

    /** What a file says to the loader, if it is a sound ELF library or program and not a link to one. */
    public static Optional<Binary> describe(Path file) {
        if (Files.isSymbolicLink(file) || !Binaries.isBinary(file)) {
            return Optional.empty();
        }
        try {
            return Optional.of(Binaries.read(file))
                    .filter(binary -> binary.format() == Binary.Format.ELF
                            && (binary.kind() == Binary.Kind.SHARED || binary.kind() == Binary.Kind.EXECUTABLE));
        } catch (PortException e) {
            if (e.kind() == ErrorKind.BAD_BINARY) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Replaces a whole string by one that is no longer. */
    public static void replace(Path file, String from, String to) throws IOException {
        byte[] old = from.getBytes(StandardCharsets.UTF_8);
        byte[] replacement = (to + "\0").getBytes(StandardCharsets.UTF_8);
        if (replacement.length > old.length + 1) {
            throw new PortException(ErrorKind.BAD_BINARY, file + " has no room for " + to + " in place of " + from);
        }
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            Span table = locate(channel)
                    .orElseThrow(
                            () -> new PortException(ErrorKind.BAD_BINARY, file + " has no table of dynamic strings"));
            String strings = new String(
                    read(channel, table.offset(), table.size(), ByteOrder.BIG_ENDIAN)
                            .array(),
                    StandardCharsets.ISO_8859_1);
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

    private record Span(long offset, long size) {}

    private static Optional<Span> locate(FileChannel channel) throws IOException {
        ByteBuffer header = read(channel, 0, 64, ByteOrder.BIG_ENDIAN);
        boolean wide = header.get(4) == 2;
        header.order(header.get(5) == 2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        long start = word(header, wide, 0x28, 0x20);
        int size = wide ? 64 : 40;
        int count = Short.toUnsignedInt(header.getShort(wide ? 0x3c : 0x30));
        for (int i = 0; i < count; i++) {
            ByteBuffer section = read(channel, start + (long) i * size, size, header.order());
            if (section.getInt(4) == SECTION_DYNAMIC) {
                long link = Integer.toUnsignedLong(section.getInt(wide ? 40 : 24));
                ByteBuffer strings = read(channel, start + link * size, size, header.order());
                return Optional.of(new Span(word(strings, wide, 24, 16), word(strings, wide, 32, 20)));
            }
        }
        return Optional.empty();
    }

    private static long word(ByteBuffer bytes, boolean wide, int at64, int at32) {
        return wide ? bytes.getLong(at64) : Integer.toUnsignedLong(bytes.getInt(at32));
    }

    private static ByteBuffer read(FileChannel channel, long offset, long size, ByteOrder order) throws IOException {
        if (offset < 0 || size < 0 || size > LARGEST_TABLE || offset > channel.size() - size) {
            throw new IOException("an ELF header points outside its file");
        }
        ByteBuffer bytes = ByteBuffer.allocate((int) size).order(order);
        while (bytes.hasRemaining()) {
            if (channel.read(bytes, offset + bytes.position()) < 0) {
                throw new IOException("an ELF file shrank while being read");
            }
        }
        return bytes;
    }
}
