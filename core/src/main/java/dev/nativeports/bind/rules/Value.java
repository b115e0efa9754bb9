package dev.nativeports.bind.rules;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.Member;
import dev.nativeports.format.c.CType;
import java.util.List;
import java.util.stream.Stream;

/** Where a status, a code or a message comes from, for one function. */
public sealed interface Value {
    /** The type that it has in C. */
    CType type();

    /** The function's result. */
    record Result(CType type) implements Value {}

    /** An argument, or for an output what C has written through it. */
    record Argument(int index, CType type) implements Value {}

    /** A member of a struct. */
    record Field(Value struct, Member member) implements Value {
        @Override
        public CType type() {
            return member.type();
        }
    }

    /** What another function gives. If it writes text to a buffer or through a pointer, that text. */
    record Call(Api.Callable function, List<Value> arguments, CType type) implements Value {}

    /** What needs no further description. */
    enum Plain implements Value {
        /** The failure's code. */
        CODE,
        ERRNO,
        /** The status as a value of {@code errno}, which it may have negated or left in {@code errno} itself. */
        STATUS_AS_ERRNO,
        /** The text for the code as a value of {@code errno}. */
        ERRNO_TEXT,
        NULL,
        /** For a {@link Call}: a buffer that gets text, and its size. */
        BUFFER,
        BUFFER_SIZE,
        /** For a {@link Call}: a {@code char **} that gets text. */
        TEXT_OUTPUT,
        /** For a {@link Call}: an {@code int *} that nothing reads. */
        UNUSED_OUTPUT;

        @Override
        public CType type() {
            return this == ERRNO_TEXT ? TEXT : this == NULL ? new CType.Pointer(CType.Basic.VOID) : CType.Basic.INT;
        }
    }

    CType TEXT = new CType.Pointer(CType.Basic.CHAR);

    /** This and all that it is worked out from. */
    default Stream<Value> parts() {
        List<Value> inner = this instanceof Call call
                ? call.arguments()
                : this instanceof Field field ? List.of(field.struct()) : List.of();
        return Stream.concat(Stream.of(this), inner.stream().flatMap(Value::parts));
    }
}
