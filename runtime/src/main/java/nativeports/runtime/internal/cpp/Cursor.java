package nativeports.runtime.internal.cpp;

import java.util.Iterator;
import java.util.NoSuchElementException;

/** Walks a C++ object from its {@code begin()} to its {@code end()}. */
@SuppressWarnings("NullAway")
public final class Cursor<T> extends CppObject implements Iterator<T> {
    private final Layer layer;
    private final Codec<T> codec;
    private boolean hasElement;
    private T element;

    public Cursor(Layer layer, CppObject range, long start, Codec<T> codec) {
        super(null);
        this.layer = layer;
        this.codec = codec;
        address = start;
        anchor = range;
        life = new Life(this, layer, layer.service(Layer.DELETE_CURSOR), start);
        Holdings.of(this).add(range);
    }

    @Override
    public boolean hasNext() {
        if (!hasElement && address != 0) {
            anchor.address(anchor.depth);
            byte[] found = layer.ask(address, layer.service(Layer.NEXT));
            hasElement = found != null;
            if (hasElement) {
                element = new Call(layer, anchor).reading(found).read(codec);
            } else {
                close();
            }
        }
        return hasElement;
    }

    @Override
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        T found = element;
        hasElement = false;
        element = null;
        return found;
    }
}
