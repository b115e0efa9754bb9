package nativeports;

import nativeports.runtime.internal.calls.MemorySegments;
import org.bytedeco.javacpp.Pointer;

/**
 * Converts between pointers and {@code java.lang.foreign.MemorySegment}, on JDK 22 and later. This class runs on Java 8, and
 * so cannot name that type: assign a result to a {@code MemorySegment}, not to a {@code var}.
 */
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
public final class Segments {
    private Segments() {}

    /**
     * The segment from a pointer's position to its limit. Memory that Java allocated lasts as long as the segment, even if the
     * pointer is closed.
     *
     * @throws IllegalArgumentException if the pointer has no limit, as one from C does
     */
    public static <S> S of(Pointer pointer) {
        return (S) MemorySegments.view(pointer);
    }

    /** The segment of so many bytes from a pointer's position. */
    public static <S> S of(Pointer pointer, long bytes) {
        return (S) MemorySegments.view(pointer, bytes);
    }

    /** A struct, or a pointer such as {@code FloatPointer}, over a native segment. It has its bounds, and throws once its arena is closed. */
    public static <P extends Pointer> P pointer(Object segment, Class<P> type) {
        return MemorySegments.pointer(segment, type);
    }
}
