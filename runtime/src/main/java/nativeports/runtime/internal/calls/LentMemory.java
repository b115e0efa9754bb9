package nativeports.runtime.internal.calls;

import java.util.function.BooleanSupplier;
import org.bytedeco.javacpp.Pointer;

/** Memory inside an object that is not one of JavaCPP's pointers. */
public final class LentMemory extends Pointer {
    private final BooleanSupplier open;

    private LentMemory(long start, BooleanSupplier open) {
        this.open = open;
        address = start;
        capacity = 1;
    }

    /** A pointer that keeps {@code open} alive, and throws at each access once that is false. */
    public static <P extends Pointer> P view(Class<P> type, long address, BooleanSupplier open) {
        return type.cast(Views.at(type, new MemoryRegion(new LentMemory(address, open)), address));
    }

    @Override
    public boolean isNull() {
        return !open.getAsBoolean();
    }

    @Override
    public int sizeof() {
        return 1;
    }
}
