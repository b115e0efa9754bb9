package nativeports.runtime.internal.cpp;

import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import nativeports.NativeException;

/** What generated methods need for arguments and results that change no object's life. */
@SuppressWarnings("NullAway")
public final class Cpp {
    private Cpp() {}

    /** The address of an object that C++ only reads, as the class at this depth. Null is 0. */
    public static long read(CppObject object, int depth) {
        return object == null ? 0 : object.address(depth);
    }

    /** The same for one that it may change. */
    public static long write(CppObject object, int depth) {
        if (object != null && object.readOnly) {
            throw new IllegalStateException(
                    "C++ has given this " + object.name() + " as const, and the call may change it. Use a copy.");
        }
        return read(object, depth);
    }

    /** For an argument that C++ takes by value or by reference. */
    public static <T> T present(T argument, String name) {
        return Objects.requireNonNull(argument, name);
    }

    /** Whether a call on it is to the const one of two functions, as it is in the override of a const function too. */
    public static boolean isReadOnly(CppObject object) {
        return object != null && (object.readOnly || (object.peer != null && Running.isConstCallOf(object.peer)));
    }

    /** Makes the call that follows run the C++ function, where a Java subclass calls {@code super}. It gives its last argument. */
    public static long callBase(CppObject object, int slot, long function) {
        if (object.peer != null) {
            object.type.layer.call(object.peer.id, slot, 0, object.type.layer.service(Layer.CALL_BASE));
        }
        return function;
    }

    /** What a {@link Call} does for a method whose receiver may copy an argument, with no cost where nothing is held. */
    public static void offer(CppObject receiver, CppObject argument, boolean mayChange) {
        if (argument != null
                && (argument.holdings != null
                        || argument.peer != null
                        || (argument.anchor != null && argument.anchor.holdings != null)
                        || (mayChange && receiver.holdings != null))) {
            Call call = new Call(receiver.type.layer, receiver);
            if (mayChange) {
                call.changes(argument);
            } else {
                call.uses(argument);
            }
            call.start(0, Call.BY_RECEIVER, 0);
        }
    }

    /** For a pointer that a static or const function gets. One to an object of a Java subclass is mostly there to be called later. */
    public static void mayCallLater(CppObject receiver, CppObject argument) {
        if (argument != null && argument.peer != null) {
            CppObject owner = receiver == null ? null : receiver.owner();
            if (owner != argument) {
                (owner == null ? Holdings.FOREVER : Holdings.of(owner)).add(argument);
            }
        }
    }

    public static byte[] bytes(String text) {
        return text == null ? null : text.getBytes(StandardCharsets.UTF_8);
    }

    public static String text(byte[] bytes) {
        return bytes == null ? null : new String(bytes, StandardCharsets.UTF_8);
    }

    /** Checks an array that stands for a reference, or for a pointer to so many elements. */
    public static void requireLength(int length, int needed, String name) {
        if (length < needed) {
            throw new IllegalArgumentException(name + " has " + length + " elements, and C++ needs " + needed);
        }
    }

    /** Checks the count that goes with an array or text. Text may count its final zero. */
    public static void requireCount(Object argument, long count, String name) {
        if (argument instanceof String && count > ((String) argument).length()) {
            requireLength(bytes((String) argument).length + 1, (int) Math.min(count, Integer.MAX_VALUE), name);
        } else if (argument != null && !(argument instanceof String)) {
            requireLength(Array.getLength(argument), (int) Math.max(0, Math.min(count, Integer.MAX_VALUE)), name);
        }
    }

    public static NativeException noConstant(int value, String type) {
        String number = Integer.toString(value);
        return new NativeException(type, value, number, number + " is no constant of " + type);
    }

    /** The same object as a derived class, or null for an address of 0. */
    public static <T extends CppObject> T cast(CppObject object, CppClass<T> type, long address) {
        if (address == 0 || type.javaClass.isInstance(object)) {
            return address == 0 ? null : type.javaClass.cast(object);
        }
        T cast = type.at(address);
        cast.anchor = Call.lender(object);
        cast.readOnly = object.readOnly;
        cast.isPart = object.isPart || object.life != null;
        return cast;
    }
}
