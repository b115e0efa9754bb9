package nativeports.runtime.internal.calls;

import org.bytedeco.javacpp.BoolPointer;
import org.bytedeco.javacpp.CLongPointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.bytedeco.javacpp.ShortPointer;
import org.bytedeco.javacpp.SizeTPointer;

/** Makes the view that stands for one of JavaCPP's classes. */
final class Views {
    private Views() {}

    static boolean exists(Class<?> type) {
        return type != Pointer.class
                && type.getPackage() == Pointer.class.getPackage()
                && type.isInstance(at(type, MemoryRegion.UNKNOWN, 0));
    }

    /** A view of this many bytes, or with 0 of all that the region has left. */
    static <P extends Pointer> P of(Class<P> type, MemoryRegion region, long address, long bytes) {
        Pointer view = at(type, region, address);
        long count = (bytes > 0 ? bytes : region.rest(address)) / view.sizeof();
        if (view instanceof ByteView) {
            ((ByteView) view).bound(count);
        } else {
            view.capacity(count);
        }
        return type.cast(view);
    }

    /** A view with no bound of its own. Bytes stand for any class that has none. */
    static Pointer at(Class<?> type, MemoryRegion region, long address) {
        if (type == BoolPointer.class) {
            return new NumberViews.Bools(region, address);
        } else if (type == ShortPointer.class) {
            return new NumberViews.Shorts(region, address);
        } else if (type == IntPointer.class) {
            return new NumberViews.Ints(region, address);
        } else if (type == LongPointer.class) {
            return new NumberViews.Longs(region, address);
        } else if (type == FloatPointer.class) {
            return new NumberViews.Floats(region, address);
        } else if (type == DoublePointer.class) {
            return new NumberViews.Doubles(region, address);
        } else if (type == CLongPointer.class) {
            return new NumberViews.CLongs(region, address);
        } else if (type == SizeTPointer.class) {
            return new NumberViews.SizeTs(region, address);
        }
        return type == PointerPointer.class ? new AddressView(region, address) : new ByteView(region, address);
    }
}
