package nativeports.runtime.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/**
 * A library's bytes, with the folder that it is unpacked into written over the prefix in some of its strings.
 *
 * <p>A slot is a string's offset, its room, the checksum of that room and its next text, with spaces between them.
 */
final class PrefixWriter extends InputStream {
    private final InputStream in;
    private final List<String> slots;
    private final byte[] prefix;
    private InputStream pending = new ByteArrayInputStream(new byte[0]);
    private int next;
    private long nextOffset;
    private long position;

    /** {@code slots} are in the order of their offsets. */
    PrefixWriter(InputStream in, List<String> slots, byte[] prefix) {
        this.in = in;
        this.slots = slots;
        this.prefix = prefix;
        this.nextOffset = offsetOf(slots, 0);
    }

    /** Text with the prefix in the place of each mark. */
    static byte[] expand(byte[] text, byte[] prefix) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (byte each : text) {
            if (each == SmallPrefix.MARK) {
                out.write(prefix, 0, prefix.length);
            } else {
                out.write(each);
            }
        }
        return out.toByteArray();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] to, int offset, int length) throws IOException {
        if (pending.available() > 0) {
            return pending.read(to, offset, length);
        }
        if (position == nextOffset) {
            String[] slot = slots.get(next).split(" ", 4);
            nextOffset = offsetOf(slots, ++next);
            pending = new ByteArrayInputStream(fill(Integer.parseInt(slot[1]), Long.parseLong(slot[2]), slot[3]));
            return read(to, offset, length);
        }
        int count = in.read(to, offset, (int) Math.min(length, nextOffset - position));
        position += Math.max(0, count);
        return count;
    }

    private static long offsetOf(List<String> slots, int index) {
        return index < slots.size() ? Long.parseLong(slots.get(index).split(" ", 2)[0]) : Long.MAX_VALUE;
    }

    /** A tool may have moved the string since the build, and what lies here then stays as it is. */
    private byte[] fill(int room, long checksum, String text) throws IOException {
        byte[] old = new byte[room];
        int filled = FileCopies.fill(in, old);
        position += filled;
        CRC32 sum = new CRC32();
        sum.update(old, 0, filled);
        return sum.getValue() == checksum
                ? Arrays.copyOf(expand(text.getBytes(StandardCharsets.ISO_8859_1), prefix), room)
                : Arrays.copyOf(old, filled);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
