package nativeports.runtime.internal.calls;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import nativeports.NativeException;
import nativeports.runtime.internal.ErrnoTable;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

/**
 * Makes the results and the exceptions of a port's {@code Api} class from what C gave. A struct comes here, and to
 * {@link Ownership}, as an {@code Object}: to pass it as a {@code Pointer}, the verifier would load every struct's class.
 */
@SuppressWarnings("NullAway")
public final class Results {
    private Results() {}

    /** The UTF-8 text up to a zero, or null for NULL. */
    public static String text(BytePointer text) {
        return text == null || text.isNull() ? null : new String(text.getStringBytes(), StandardCharsets.UTF_8);
    }

    /** The same for a buffer that C has written to. */
    public static String text(byte[] buffer) {
        int length = 0;
        while (length < buffer.length && buffer[length] != 0) {
            length++;
        }
        return new String(buffer, 0, length, StandardCharsets.UTF_8);
    }

    /** The same at an address, which may be 0. */
    public static String text(long address) {
        return address == 0 ? null : text(address, Memory.textLength(address));
    }

    /** The text of so many bytes, which may have zeros. */
    public static String text(Pointer text, long length) {
        return decoded(bytes(text, length));
    }

    public static String text(long address, long length) {
        return decoded(bytes(address, length));
    }

    private static String decoded(byte[] bytes) {
        return bytes == null ? null : new String(bytes, StandardCharsets.UTF_8);
    }

    /** A copy of so many bytes, or null for NULL. */
    public static byte[] bytes(Pointer memory, long length) {
        byte[] bytes = memory == null || memory.isNull() ? null : bytes(Marshal.address(memory), length);
        Marshal.keep(memory);
        return bytes;
    }

    public static byte[] bytes(long address, long length) {
        if (address == 0) {
            return null;
        } else if (length < 0 || length > Integer.MAX_VALUE - 8) {
            throw new IllegalStateException("C has given " + length + " bytes, which no array holds");
        }
        byte[] bytes = new byte[(int) length];
        RawMemory.copy(address, bytes);
        return bytes;
    }

    /** An array's elements as text. */
    public static String shown(Object array) {
        String nested = Arrays.deepToString(new Object[] {array});
        return nested.substring(1, nested.length() - 1);
    }

    /** The pointer that a function was to fill in, or null if it is still NULL. */
    public static <P> P filled(P output) {
        return output == null || ((Pointer) output).isNull() ? null : output;
    }

    /** The constant that an enum has for a number which a program gave. */
    public static <E> E constant(E found, int value, String type) {
        if (found == null) {
            throw new IllegalArgumentException(type + " has no constant with the value " + value);
        }
        return found;
    }

    /** The same for a number that a function gave. */
    public static <E> E constant(E found, int value, String type, String function) {
        if (found == null) {
            throw new NativeException(
                    function,
                    value,
                    Integer.toString(value),
                    function + " gave " + value + ", which is no constant of " + type);
        }
        return found;
    }

    /** The error codes of the program's call, for {@link #restore} to put back after a further call that a rule makes. */
    public static long errorCodes() {
        return ErrorCodes.both();
    }

    public static void restore(long errorCodes) {
        ErrorCodes.restore(errorCodes);
    }

    /** The same within an expression. It gives the further call's result. */
    public static long restore(long errorCodes, long result) {
        ErrorCodes.restore(errorCodes);
        return result;
    }

    public static boolean restore(long errorCodes, boolean result) {
        ErrorCodes.restore(errorCodes);
        return result;
    }

    /** The value with this name. The {@code Errno} of an older jar, which may come first on the class path, has no constants. */
    public static int errno(String name) {
        return ErrnoTable.RUNNING.number(name);
    }

    /** The name of a value of {@code errno}, which some libraries negate, or null. */
    public static String errnoName(long code) {
        return ErrnoTable.RUNNING.name(Math.abs((int) code));
    }

    /** Null for 0, with which the call has not said why it failed. */
    public static String errnoText(long code) {
        return code == 0 ? null : ErrnoTable.RUNNING.text(Math.abs((int) code));
    }

    /** A message if it says anything, and otherwise the next, which is a string, a buffer or a pointer. */
    public static String either(String message, Object next) {
        if (message != null && !message.trim().isEmpty()) {
            return message;
        } else if (next instanceof byte[]) {
            return text((byte[]) next);
        }
        return next instanceof BytePointer ? text((BytePointer) next) : (String) next;
    }

    /** An argument that can be passed on to the function which describes a failure, or null. */
    public static Pointer pointer(Object argument) {
        return argument instanceof Pointer ? filled((Pointer) argument) : null;
    }

    /** Whether a code has 32 bits, with or without a sign. */
    public static boolean isInt(long code) {
        return code >= Integer.MIN_VALUE && code <= 0xFFFFFFFFL;
    }

    /** The name and the message may be null. {@code how} stands for the code where the function gives none. */
    public static NativeException failure(String function, long code, String name, String message, String how) {
        String number = Long.toString(isInt(code) ? (int) code : code);
        String status = name != null ? " with " + name + " (" + number + ")" : code != 0 ? " with code " + number : "";
        String text = message == null || message.trim().isEmpty() ? (status.isEmpty() ? how : null) : message.trim();
        return new NativeException(
                function,
                (int) code,
                name == null ? number : name,
                function + " failed" + status + (text == null ? "" : ": " + text));
    }
}
