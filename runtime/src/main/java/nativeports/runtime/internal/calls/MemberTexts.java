package nativeports.runtime.internal.calls;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.ConcurrentSkipListMap;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

/** Copies of the strings that programs store in members and variables. Generated code calls this. */
@SuppressWarnings("NullAway")
public final class MemberTexts {
    /** By the member's address, the texts of structs in C's memory, which may outlive every Java object for them. */
    private static final ConcurrentSkipListMap<Long, Pointer> IN_C = new ConcurrentSkipListMap<>();

    private MemberTexts() {}

    /** What the setter for pointers takes in place of a string. */
    public static BytePointer of(Object text) {
        if (text == null || text instanceof BytePointer) {
            return (BytePointer) text;
        } else if (!(text instanceof String)) {
            throw new IllegalArgumentException(
                    "C cannot keep a " + text.getClass().getTypeName() + " here: pass a String or a BytePointer");
        }
        byte[] bytes = checked((String) text).getBytes(StandardCharsets.UTF_8);
        LastingCopy copy = new LastingCopy(bytes.length);
        Memory.copy(bytes, 'B', 0, bytes.length, copy.address(), false);
        return Views.of(BytePointer.class, copy.region, copy.address(), 0);
    }

    /** The same for the member at an address. In C's memory the copy lasts until another replaces it, or its owner is closed. */
    public static BytePointer of(Object text, Struct<?> struct, long at) {
        BytePointer pointer = of(text);
        MemoryRegion region = struct.region();
        if (text instanceof String && !region.hasSize()) {
            IN_C.put(at, pointer);
            region.hasTexts = true;
        }
        return pointer;
    }

    /** Writes a string into an array of characters, and zeroes the rest. */
    public static void put(BytePointer array, String text) {
        ArgumentChecks.present(text, "the text for an array of characters");
        byte[] bytes = checked(text).getBytes(StandardCharsets.UTF_8);
        if (bytes.length >= array.capacity()) {
            throw new IndexOutOfBoundsException("the text has " + bytes.length + " bytes, and the array holds "
                    + (array.capacity() - 1) + " and a zero");
        }
        array.put(Arrays.copyOf(bytes, (int) array.capacity()));
    }

    /** For a struct that C has freed. */
    static void release(long address, long bytes) {
        IN_C.subMap(address, address + bytes).clear();
    }

    private static String checked(String text) {
        ArgumentChecks.text(text, 0);
        return text;
    }
}
