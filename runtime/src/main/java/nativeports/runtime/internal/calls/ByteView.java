package nativeports.runtime.internal.calls;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

/** The view of bytes. Its text is UTF-8 in any locale, and ends at a zero or where the view does. */
@SuppressWarnings("unchecked")
final class ByteView extends BytePointer implements View {
    private MemoryRegion region;

    /** Whether a program has set the limit. */
    private boolean measured;

    ByteView(MemoryRegion region, long address) {
        super(region.anchor());
        this.region = region;
        this.address = address;
    }

    @Override
    public MemoryRegion region() {
        return region;
    }

    @Override
    public void region(MemoryRegion other) {
        region = other;
    }

    @Override
    public int sizeof() {
        return 1;
    }

    @Override
    public BytePointer getPointer(long index) {
        ByteView view = (ByteView) shifted(BytePointer.class, index);
        view.measured = measured;
        return view;
    }

    /** Gives the view its bound, which says nothing of where its text ends. */
    void bound(long bytes) {
        limit = bytes;
        capacity = bytes;
    }

    @Override
    public ByteBuffer asByteBuffer() {
        checkRest();
        return keptBy(super.asByteBuffer());
    }

    @Override
    public boolean equals(Object other) {
        return isAt(other);
    }

    @Override
    public int hashCode() {
        return (int) address;
    }

    @Override
    public byte get(long index) {
        check(index, 1);
        return super.get(index);
    }

    @Override
    public BytePointer put(long index, byte value) {
        check(index, 1);
        return super.put(index, value);
    }

    @Override
    public BytePointer get(byte[] array, int offset, int length) {
        check(0, length);
        return super.get(array, offset, length);
    }

    @Override
    public BytePointer put(byte[] array, int offset, int length) {
        check(0, length);
        return super.put(array, offset, length);
    }

    @Override
    public short getShort(long index) {
        check(index, Short.BYTES);
        return super.getShort(index);
    }

    @Override
    public BytePointer putShort(long index, short value) {
        check(index, Short.BYTES);
        return super.putShort(index, value);
    }

    @Override
    public int getInt(long index) {
        check(index, Integer.BYTES);
        return super.getInt(index);
    }

    @Override
    public BytePointer putInt(long index, int value) {
        check(index, Integer.BYTES);
        return super.putInt(index, value);
    }

    @Override
    public long getLong(long index) {
        check(index, Long.BYTES);
        return super.getLong(index);
    }

    @Override
    public BytePointer putLong(long index, long value) {
        check(index, Long.BYTES);
        return super.putLong(index, value);
    }

    @Override
    public float getFloat(long index) {
        check(index, Float.BYTES);
        return super.getFloat(index);
    }

    @Override
    public BytePointer putFloat(long index, float value) {
        check(index, Float.BYTES);
        return super.putFloat(index, value);
    }

    @Override
    public double getDouble(long index) {
        check(index, Double.BYTES);
        return super.getDouble(index);
    }

    @Override
    public BytePointer putDouble(long index, double value) {
        check(index, Double.BYTES);
        return super.putDouble(index, value);
    }

    @Override
    public String getString() {
        return getString(StandardCharsets.UTF_8);
    }

    /** A limit that a program has set is the text's length, as in JavaCPP, so that text may hold zeros. */
    @Override
    public byte[] getStringBytes() {
        check(0, 0);
        long room = capacity > 0 ? capacity - position : region.rest(address + position);
        if (measured || (room == 0 && capacity == 0 && !region.hasSize())) {
            return super.getStringBytes();
        }
        check(0, room);
        Pointer zero = memchr(this, 0, room);
        byte[] text =
                new byte[Math.toIntExact(zero == null ? room : zero.address() + zero.position() - address - position)];
        get(text);
        return text;
    }

    @Override
    public BytePointer putString(String text) {
        return putString(text, StandardCharsets.UTF_8);
    }

    /** Writes nothing unless the terminator fits too. */
    @Override
    public BytePointer putString(String text, Charset charset) {
        byte[] bytes = text.getBytes(charset);
        put(Arrays.copyOf(bytes, bytes.length + 1));
        return limit(position + bytes.length);
    }

    @Override
    public BytePointer limit(long limit) {
        measured = limit > position;
        return super.limit(limit);
    }

    @Override
    public BytePointer capacity(long capacity) {
        measured = capacity > position;
        return super.capacity(capacity);
    }
}
