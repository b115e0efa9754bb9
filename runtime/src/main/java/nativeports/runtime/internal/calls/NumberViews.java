package nativeports.runtime.internal.calls;

import java.nio.ByteBuffer;
import org.bytedeco.javacpp.BoolPointer;
import org.bytedeco.javacpp.CLongPointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.ShortPointer;
import org.bytedeco.javacpp.SizeTPointer;

/** The views of numbers. JavaCPP's classes for them share no methods, so each has the same overrides. */
@SuppressWarnings("unchecked")
final class NumberViews {
    private static final int C_LONG_BYTES = Loader.sizeof(CLongPointer.class);

    private NumberViews() {}

    static final class Bools extends BoolPointer implements View {
        private MemoryRegion region;

        Bools(MemoryRegion region, long address) {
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
        public BoolPointer getPointer(long index) {
            return shifted(BoolPointer.class, index);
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
        public boolean get(long index) {
            check(index, 1);
            return super.get(index);
        }

        @Override
        public BoolPointer put(long index, boolean value) {
            check(index, 1);
            return super.put(index, value);
        }
    }

    static final class Shorts extends ShortPointer implements View {
        private MemoryRegion region;

        Shorts(MemoryRegion region, long address) {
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
            return Short.BYTES;
        }

        @Override
        public ShortPointer getPointer(long index) {
            return shifted(ShortPointer.class, index);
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
        public short get(long index) {
            check(index, 1);
            return super.get(index);
        }

        @Override
        public ShortPointer put(long index, short value) {
            check(index, 1);
            return super.put(index, value);
        }

        @Override
        public ShortPointer get(short[] array, int offset, int length) {
            check(0, length);
            return super.get(array, offset, length);
        }

        @Override
        public ShortPointer put(short[] array, int offset, int length) {
            check(0, length);
            return super.put(array, offset, length);
        }
    }

    static final class Ints extends IntPointer implements View {
        private MemoryRegion region;

        Ints(MemoryRegion region, long address) {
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
            return Integer.BYTES;
        }

        @Override
        public IntPointer getPointer(long index) {
            return shifted(IntPointer.class, index);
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
        public int get(long index) {
            check(index, 1);
            return super.get(index);
        }

        @Override
        public IntPointer put(long index, int value) {
            check(index, 1);
            return super.put(index, value);
        }

        @Override
        public IntPointer get(int[] array, int offset, int length) {
            check(0, length);
            return super.get(array, offset, length);
        }

        @Override
        public IntPointer put(int[] array, int offset, int length) {
            check(0, length);
            return super.put(array, offset, length);
        }
    }

    static final class Longs extends LongPointer implements View {
        private MemoryRegion region;

        Longs(MemoryRegion region, long address) {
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
            return Long.BYTES;
        }

        @Override
        public LongPointer getPointer(long index) {
            return shifted(LongPointer.class, index);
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
        public long get(long index) {
            check(index, 1);
            return super.get(index);
        }

        @Override
        public LongPointer put(long index, long value) {
            check(index, 1);
            return super.put(index, value);
        }

        @Override
        public LongPointer get(long[] array, int offset, int length) {
            check(0, length);
            return super.get(array, offset, length);
        }

        @Override
        public LongPointer put(long[] array, int offset, int length) {
            check(0, length);
            return super.put(array, offset, length);
        }
    }

    static final class Floats extends FloatPointer implements View {
        private MemoryRegion region;

        Floats(MemoryRegion region, long address) {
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
            return Float.BYTES;
        }

        @Override
        public FloatPointer getPointer(long index) {
            return shifted(FloatPointer.class, index);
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
        public float get(long index) {
            check(index, 1);
            return super.get(index);
        }

        @Override
        public FloatPointer put(long index, float value) {
            check(index, 1);
            return super.put(index, value);
        }

        @Override
        public FloatPointer get(float[] array, int offset, int length) {
            check(0, length);
            return super.get(array, offset, length);
        }

        @Override
        public FloatPointer put(float[] array, int offset, int length) {
            check(0, length);
            return super.put(array, offset, length);
        }
    }

    static final class Doubles extends DoublePointer implements View {
        private MemoryRegion region;

        Doubles(MemoryRegion region, long address) {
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
            return Double.BYTES;
        }

        @Override
        public DoublePointer getPointer(long index) {
            return shifted(DoublePointer.class, index);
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
        public double get(long index) {
            check(index, 1);
            return super.get(index);
        }

        @Override
        public DoublePointer put(long index, double value) {
            check(index, 1);
            return super.put(index, value);
        }

        @Override
        public DoublePointer get(double[] array, int offset, int length) {
            check(0, length);
            return super.get(array, offset, length);
        }

        @Override
        public DoublePointer put(double[] array, int offset, int length) {
            check(0, length);
            return super.put(array, offset, length);
        }
    }

    static final class CLongs extends CLongPointer implements View {
        private MemoryRegion region;

        CLongs(MemoryRegion region, long address) {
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
            return C_LONG_BYTES;
        }

        @Override
        public CLongPointer getPointer(long index) {
            return shifted(CLongPointer.class, index);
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
        public long get(long index) {
            check(index, 1);
            return super.get(index);
        }

        @Override
        public CLongPointer put(long index, long value) {
            check(index, 1);
            return super.put(index, value);
        }
    }

    static final class SizeTs extends SizeTPointer implements View {
        private MemoryRegion region;

        SizeTs(MemoryRegion region, long address) {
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
        public SizeTPointer getPointer(long index) {
            return shifted(SizeTPointer.class, index);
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
        public long get(long index) {
            check(index, 1);
            return super.get(index);
        }

        @Override
        public SizeTPointer put(long index, long value) {
            check(index, 1);
            return super.put(index, value);
        }
    }
}
