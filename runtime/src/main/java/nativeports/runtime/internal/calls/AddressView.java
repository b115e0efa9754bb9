package nativeports.runtime.internal.calls;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;

/** The view of addresses. The text that they point to is UTF-8 in any locale. */
@SuppressWarnings({"unchecked", "NullAway"})
final class AddressView extends PointerPointer<Pointer> implements View {
    private MemoryRegion region;

    AddressView(MemoryRegion region, long address) {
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
        return Memory.ADDRESS_BYTES;
    }

    @Override
    public PointerPointer<Pointer> getPointer(long index) {
        return shifted(PointerPointer.class, index);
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
    public Pointer get(Class<Pointer> type, long index) {
        check(index, 1);
        return Holdings.read(
                region,
                address + (position + index) * sizeof(),
                BytePointer.class.equals(type)
                        ? Marshal.toBytePointer(Marshal.address(super.get(Pointer.class, index)))
                        : super.get(type, index));
    }

    @Override
    public PointerPointer<Pointer> put(long index, Pointer value) {
        check(index, 1);
        super.put(index, Marshal.toPointer(Marshal.address(value)));
        Holdings.put(region, address + (position + index) * sizeof(), value);
        return this;
    }

    @Override
    public PointerPointer<Pointer> putString(String... texts) {
        return putString(texts, StandardCharsets.UTF_8);
    }
}
