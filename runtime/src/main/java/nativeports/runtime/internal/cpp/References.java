package nativeports.runtime.internal.cpp;

import java.util.Objects;
import nativeports.runtime.internal.calls.Marshal;
import org.bytedeco.javacpp.Pointer;

/** The codecs of objects, pointers and functions. */
@SuppressWarnings("NullAway")
public final class References {
    private References() {}

    public static <T extends CppObject> Codec<T> copy(CppClass<T> type) {
        return new Codec<>(
                (call, object) -> call.out().word(call.uses(present(object)).address(type.depth)),
                call -> call.owned(type, call.in.word(), false));
    }

    public static <T extends CppObject> Codec<T> pointer(CppClass<T> type, boolean isConst) {
        return new Codec<>(
                (call, object) -> call.out().word(address(call.holds(call.reaches(object)), type, isConst)),
                call -> call.borrowed(type, call.in.word(), isConst));
    }

    /** For an element of a container that cannot be copied, or that is walked in place. */
    public static <T extends CppObject> Codec<T> element(CppClass<T> type, boolean isConst) {
        return new Codec<>(null, call -> call.part(type, call.in.word(), isConst));
    }

    /** For a callback's parameter or result. */
    public static <T extends CppObject> Codec<T> reference(CppClass<T> type, boolean isConst) {
        return new Codec<>(
                (call, object) -> call.out().word(address(call.holds(present(object)), type, isConst)),
                call -> call.lent(type, call.in.word(), isConst));
    }

    public static <T extends CppObject> Codec<T> unique(CppClass<T> type) {
        return new Codec<>(
                (call, object) -> {
                    long address = Cpp.read(object, type.depth);
                    call.takes(object);
                    call.out().word(address);
                },
                call -> call.owned(type, call.in.word(), true));
    }

    public static <T extends CppObject> Codec<T> shared(CppClass<T> type, boolean isConst) {
        return new Codec<>(
                (call, object) -> {
                    call.out().word(address(object, type, isConst));
                    call.out().word(call.shares(object));
                },
                call -> {
                    T object = call.shared(type, call.in.word(), call.in.word());
                    if (object != null && object.peer == null) {
                        object.readOnly = isConst;
                    }
                    return object;
                });
    }

    public static <P extends Pointer> Codec<P> memory(Class<P> type) {
        return new Codec<>(
                (call, pointer) -> call.out().word(Marshal.address(call.holds(pointer))),
                call -> call.pointer(type, call.in.word()));
    }

    /** For a {@code std::function}. It stays alive until C++ has destroyed its last copy. */
    public static <F> Codec<F> function(Callbacks.Body<F> body) {
        return new Codec<>(
                (call, function) ->
                        call.out().word(function == null ? 0 : call.lends(Callbacks.target(function, body))),
                null);
    }

    private static long address(CppObject object, CppClass<?> type, boolean isConst) {
        return isConst ? Cpp.read(object, type.depth) : Cpp.write(object, type.depth);
    }

    private static <T> T present(T object) {
        return Objects.requireNonNull(object, Containers.NO_NULL);
    }
}
