package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;

/** A stretch of an open file. Every offset that a header states is checked against it. */
record FileRegion(FileChannel channel, long start, long size) {
    /** Far above the tables of any real library. */
    private static final int LARGEST_TABLE = 128 << 20;

    private static final int LONGEST_NAME = 1 << 16;

    FileRegion part(long offset, long length) throws MalformedBinaryException {
        if (offset < 0 || length < 0 || offset > size || length > size - offset) {
            throw new MalformedBinaryException("it is cut short, or a header points outside it");
        }
        return new FileRegion(channel, start + offset, length);
    }

    /** Little-endian, as all of PE, COFF and a Mach-O slice is. */
    ByteBuffer read(long offset, long length) throws IOException {
        return read(offset, length, ByteOrder.LITTLE_ENDIAN);
    }

    ByteBuffer read(long offset, long length, ByteOrder order) throws IOException {
        long from = part(offset, length).start;
        if (length > LARGEST_TABLE) {
            throw new MalformedBinaryException("a table claims " + length + " bytes");
        }
        ByteBuffer bytes = ByteBuffer.allocate((int) length).order(order);
        while (bytes.hasRemaining()) {
            if (channel.read(bytes, from + bytes.position()) < 0) {
                throw new MalformedBinaryException("it shrank while being read");
            }
        }
        return bytes.clear();
    }

    /** Up to {@code length} bytes, one character each. */
    String text(long offset, int length) throws IOException {
        ByteBuffer bytes = read(offset, Math.min(length, size - offset), ByteOrder.BIG_ENDIAN);
        return StandardCharsets.ISO_8859_1.decode(bytes).toString();
    }

    /** The C string at an offset. */
    String string(long offset) throws IOException {
        for (int length = 256; ; length *= 16) {
            String text = text(offset, length);
            int end = text.indexOf('\0');
            if (end >= 0) {
                return new String(text.getBytes(StandardCharsets.ISO_8859_1), 0, end, StandardCharsets.UTF_8);
            }
            if (text.length() < length || length >= LONGEST_NAME) {
                throw new MalformedBinaryException("a name has no end");
            }
        }
    }

    /** Copies this stretch to the end of another file, and returns it there. */
    FileRegion appendTo(FileChannel target) throws IOException {
        FileRegion copy = new FileRegion(target, target.size(), size);
        target.position(copy.start);
        for (long done = 0; done < size; ) {
            long moved = channel.transferTo(start + done, size - done, target);
            if (moved == 0) {
                throw new MalformedBinaryException("it shrank while being read");
            }
            done += moved;
        }
        return copy;
    }

    /** Writes all of a buffer, whatever its position. */
    void write(long offset, ByteBuffer bytes) throws IOException {
        long from = part(offset, bytes.limit()).start;
        for (ByteBuffer rest = bytes.duplicate().rewind(); rest.hasRemaining(); ) {
            channel.write(rest, from + rest.position());
        }
    }

    void blank() throws IOException {
        ByteBuffer zeros = ByteBuffer.allocate((int) Math.min(size, 1 << 20));
        for (long at = 0; at < size; at += zeros.capacity()) {
            write(at, zeros.limit((int) Math.min(zeros.capacity(), size - at)));
        }
    }

    /** Cuts or pads with zeros a stretch that ends its file. */
    FileRegion resize(long length) throws IOException {
        FileRegion resized = new FileRegion(channel, start, length);
        channel.truncate(start + length);
        if (length > size) {
            // What a write beyond the end leaves in the gap is not specified.
            resized.part(size, length - size).blank();
        }
        return resized;
    }

    static byte[] terminated(String text) {
        return (text + '\0').getBytes(StandardCharsets.UTF_8);
    }

    static long aligned(long offset, long unit) {
        return (offset + unit - 1) / unit * unit;
    }

    static byte[] bytes(ByteBuffer table, int offset, int length) {
        byte[] bytes = new byte[length];
        table.get(offset, bytes);
        return bytes;
    }

    /** The C string at an offset in a table that was read already. Of one that is too long to be of use, it is the start. */
    static String string(ByteBuffer table, int offset) throws MalformedBinaryException {
        for (int end = offset; end >= 0 && end < table.limit(); end++) {
            if (table.get(end) == 0 || end - offset == LONGEST_NAME) {
                return new String(bytes(table, offset, end - offset), StandardCharsets.UTF_8);
            }
        }
        throw new MalformedBinaryException("a name lies outside its table");
    }
}
