package nativeports.runtime.v2.calls;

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
                && type.isInstance(at(type, Extent.UNKNOWN, 0));
    }

    /** A view of this many bytes, or with 0 of all that the extent has left. */
    static <P extends Pointer> P of(Class<P> type, Extent extent, long address, long bytes) {
        Pointer view = at(type, extent, address);
        long count = (bytes > 0 ? bytes : extent.rest(address)) / view.sizeof();
        if (view instanceof ByteView) {
            ((ByteView) view).bound(count);
        } else {
            view.capacity(count);
        }
        return type.cast(view);
    }

    /** A view with no bound of its own. Bytes stand for any class that has none. */
    static Pointer at(Class<?> type, Extent extent, long address) {
        if (type == BoolPointer.class) {
            return new NumberViews.Bools(extent, address);
        } else if (type == ShortPointer.class) {
            return new NumberViews.Shorts(extent, address);
        } else if (type == IntPointer.class) {
            return new NumberViews.Ints(extent, address);
        } else if (type == LongPointer.class) {
            return new NumberViews.Longs(extent, address);
        } else if (type == FloatPointer.class) {
            return new NumberViews.Floats(extent, address);
        } else if (type == DoublePointer.class) {
            return new NumberViews.Doubles(extent, address);
        } else if (type == CLongPointer.class) {
            return new NumberViews.CLongs(extent, address);
        } else if (type == SizeTPointer.class) {
            return new NumberViews.SizeTs(extent, address);
        }
        return type == PointerPointer.class ? new AddressView(extent, address) : new ByteView(extent, address);
    }
}
