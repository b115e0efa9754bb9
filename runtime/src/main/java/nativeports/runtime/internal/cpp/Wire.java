package nativeports.runtime.internal.cpp;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Values one after another, as wire.h reads and writes them: words of 8 bytes, and blocks that follow their length. */
final class Wire {
    private static final int LARGEST = Integer.MAX_VALUE - 16;

    private ByteBuffer buffer;

    Wire(byte[] bytes) {
        buffer = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }

    Wire() {
        this(new byte[64]);
    }

    long word() {
        return buffer.getLong();
    }

    void word(long value) {
        room(Long.BYTES).putLong(value);
    }

    /** The next bytes, which count as read or written from then on. */
    ByteBuffer block(long length) {
        ByteBuffer block = room(length).slice().order(ByteOrder.nativeOrder());
        // Java 8 has this method only in Buffer.
        ((Buffer) buffer).position(buffer.position() + (int) length);
        return block;
    }

    byte[] written() {
        return Arrays.copyOf(buffer.array(), buffer.position());
    }

    private ByteBuffer room(long length) {
        long needed = buffer.position() + length;
        if (needed > LARGEST) {
            throw new IllegalArgumentException("the containers of one call to C++ must have less than 2 GB in all");
        } else if (needed > buffer.capacity()) {
            byte[] larger = new byte[(int) Math.min(LARGEST, Math.max(needed + 64, 2L * buffer.capacity()))];
            buffer = ByteBuffer.wrap(larger).order(ByteOrder.nativeOrder()).put(buffer.array(), 0, buffer.position());
        }
        return buffer;
    }
}
