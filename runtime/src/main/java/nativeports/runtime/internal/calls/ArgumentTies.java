package nativeports.runtime.internal.calls;

import java.nio.ByteBuffer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;

/**
 * Follows the addresses that a call takes from one argument and hands back, in its result or in another argument. Whatever
 * gets such an address keeps that memory alive, if it is Java's. Generated code calls this.
 */
@SuppressWarnings("NullAway")
public final class ArgumentTies {
    private ArgumentTies() {}

    /** For a result, as that of {@code strchr}. */
    public static <P extends Pointer> P result(P result, Object argument) {
        Pointer memory = result == null ? null : memoryAt(result.address(), argument);
        if (memory != null) {
            return Holdings.tied(result, memory);
        }
        keepWhatItKeeps(result, argument);
        return result;
    }

    /** For a {@code T**}, as the end pointer of {@code strtol}. */
    public static void output(Object output, Object argument) {
        if (output instanceof PointerPointer<?>) {
            Pointer table = (Pointer) output;
            Pointer memory = memoryAt(startOf(argument), argument);
            if (memory != null) {
                Holdings.adopt(table, LentArguments.searched(table), memory);
            }
        } else if (output instanceof Pointer && !((Pointer) output).isNull()) {
            Pointer memory = memoryAt(((Pointer) output).address(), argument);
            if (memory != null) {
                Holdings.tie((Pointer) output, memory);
            } else {
                keepWhatItKeeps((Pointer) output, argument);
            }
        }
    }

    /** Only the collector knows what a tied argument keeps, and the pointer may lie in that. */
    private static void keepWhatItKeeps(Pointer pointer, Object argument) {
        if (pointer != null
                && !(pointer instanceof Struct<?>)
                && Holdings.isTied(argument)
                && pointer.referenceCount() < 0) {
            PointerFields.copyDeallocator((Pointer) argument, pointer);
        }
    }

    /**
     * For a struct that C may have written to. It takes over only what the program cannot keep by itself: the copies of earlier
     * calls' arguments, and what another struct holds.
     */
    public static void struct(Object struct, Object argument) {
        if (argument instanceof Struct<?> ? ((Struct<?>) argument).region().mayHold : argument instanceof Pointer) {
            takeOver(struct, argument);
        }
    }

    private static void takeOver(Object struct, Object argument) {
        if (!(struct instanceof Struct<?>)) {
            return;
        }
        if (argument instanceof Struct<?>) {
            for (Pointer memory : Holdings.heldBy((Struct<?>) argument)) {
                adopt((Pointer) struct, memory);
            }
        } else if (argument instanceof ByteView || Holdings.isTied(argument)) {
            adopt((Pointer) struct, Holdings.copyAt(((Pointer) argument).address()));
        }
    }

    private static void adopt(Pointer struct, Pointer memory) {
        if (memory != null) {
            Holdings.adopt(struct, Math.min(LentArguments.searched(struct), struct.sizeof()), memory);
        }
    }

    /** The memory of Java's that an address lies in, among what an argument is and holds, or null. */
    private static Pointer memoryAt(long address, Object argument) {
        if (argument instanceof Struct<?>) {
            Struct<?> struct = (Struct<?>) argument;
            if (struct.region().contains(address)) {
                return struct.region().owner();
            }
            for (Pointer memory : Holdings.heldBy(struct)) {
                if (Holdings.spans(memory, address)) {
                    return memory;
                }
            }
            return null;
        } else if (argument instanceof Pointer) {
            Pointer pointer = (Pointer) argument;
            return Holdings.spans(pointer, address)
                    ? pointer
                    : Holdings.isTied(pointer) ? Holdings.copyAt(address) : null;
        } else if (argument instanceof ByteBuffer && ((ByteBuffer) argument).isDirect()) {
            ByteBuffer buffer = (ByteBuffer) argument;
            long offset = address - Memory.address(buffer);
            return offset >= 0 && offset <= buffer.capacity() ? new Pointer(buffer) : null;
        }
        return null;
    }

    private static long startOf(Object argument) {
        return argument instanceof Pointer
                ? ((Pointer) argument).address()
                : argument instanceof ByteBuffer && ((ByteBuffer) argument).isDirect()
                        ? Memory.address((ByteBuffer) argument)
                        : 0;
    }
}
