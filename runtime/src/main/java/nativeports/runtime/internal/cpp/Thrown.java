package nativeports.runtime.internal.cpp;

import nativeports.CppException;

/** Owns a share of an {@code exception_ptr}, and so the object that C++ has thrown. */
@SuppressWarnings("NullAway")
public final class Thrown extends CppObject {
    Thrown(Layer layer, long share) {
        super(null);
        address = share;
        Ownership.ownShare(this, layer, share);
    }

    /** The thrown object, or null if it is of no such class. The function catches that class. */
    public static <T extends CppObject> T as(CppClass<T> type, CppException failure, long function) {
        if (!(failure.thrown$ instanceof Thrown)) {
            return null;
        }
        Thrown thrown = (Thrown) failure.thrown$;
        long found = type.layer.call(thrown.address, 0, 0, function);
        T object = found == 0 ? null : type.at(found);
        if (object != null) {
            object.anchor = thrown;
            object.isPart = true;
        }
        return object;
    }
}
