package nativeports.runtime.internal.cpp;

import java.util.function.Function;

/** What the runtime needs to know of a bound class. */
@SuppressWarnings("NullAway")
public final class CppClass<T extends CppObject> {
    final Class<T> javaClass;
    final Layer layer;

    /** The class that it extends in Java, or null. */
    final CppClass<?> parent;

    /** How many bound classes are above it. */
    final int depth;

    /** Whether an object is no more than a pointer into another, as a slice or an iterator is. */
    final boolean isView;

    private final Function<CppClass<?>, T> factory;
    private final long deleteKey;
    private final long upcastKey;
    private final long shareKey;
    private volatile long deleter;
    private volatile long upcaster;

    /**
     * A key is 0 where the class has no such function.
     *
     * @param shareKey for a class that makes a {@code shared_ptr} from {@code this}
     */
    public CppClass(
            Class<T> javaClass,
            Layer layer,
            CppClass<?> parent,
            Function<CppClass<?>, T> factory,
            boolean isView,
            long deleteKey,
            long upcastKey,
            long shareKey) {
        this.javaClass = javaClass;
        this.layer = layer;
        this.parent = parent;
        this.depth = parent == null ? 0 : parent.depth + 1;
        this.factory = factory;
        this.isView = isView;
        this.deleteKey = deleteKey;
        this.upcastKey = upcastKey;
        this.shareKey = shareKey;
    }

    T at(long address) {
        T object = factory.apply(this);
        object.point(this, address);
        return object;
    }

    /** The function that deletes one, or 0 if the destructor is not public. */
    long deleter() {
        if (deleter == 0 && deleteKey != 0) {
            deleter = layer.find(deleteKey);
        }
        return deleter;
    }

    /** The address of an object's part that is its parent. */
    long upcast(long address) {
        if (upcaster == 0) {
            upcaster = layer.function(upcastKey);
        }
        return layer.call(address, 0, 0, upcaster);
    }

    boolean sharesItself() {
        return shareKey != 0;
    }

    long sharer() {
        return sharesItself() ? layer.function(shareKey) : layer.service(Layer.SHARE);
    }

    CppClass<?> root() {
        return parent == null ? this : parent.root();
    }
}
