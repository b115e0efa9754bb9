package nativeports.runtime.internal.calls;

import java.nio.ByteBuffer;
import org.bytedeco.javacpp.Pointer;

/** Tells a macro that takes {@code sizeof *argument} what its argument points to. Generated code calls this. */
public final class Pointees {
    private Pointees() {}

    /**
     * The size of one element.
     *
     * @throws IllegalArgumentException if the argument has no type
     */
    public static long size(Object argument) {
        int bytes = argument instanceof ByteBuffer || argument instanceof CharSequence
                ? 1
                : argument instanceof Pointer && argument.getClass() != Pointer.class && !Handles.isUntyped(argument)
                        ? ((Pointer) argument).sizeof()
                        : ArgumentStack.elementBytes(argument);
        if (bytes <= 0) {
            throw new IllegalArgumentException("this macro takes the size of what its argument points to, which "
                    + (argument == null ? "null" : "a " + argument.getClass().getSimpleName())
                    + " does not tell: pass a struct, an array or a pointer such as IntPointer");
        }
        return bytes;
    }
}
