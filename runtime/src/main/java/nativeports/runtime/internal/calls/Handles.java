package nativeports.runtime.internal.calls;

/**
 * Tells apart the handles that C has as {@code void *}. A kind is the names of a typedef and of those that it is made from,
 * each with a slash behind it. So one kind fits another if either starts with the other, and the empty kind fits all.
 */
public final class Handles {
    /** The kind of a struct that the headers do not define, which fits no typedef. */
    public static final String STRUCT = "struct";

    private Handles() {}

    /** Refuses a handle of another kind. {@code what} says what is wanted, and where. */
    @SuppressWarnings("ReferenceEquality")
    public static void require(Object value, String kind, String what) {
        // Both kinds are literals, so identity settles the usual case.
        if (value instanceof Struct<?> && ((Struct<?>) value).kind$() != kind) {
            compare((Struct<?>) value, kind, what);
        }
    }

    /** Whether it is the class of a typedef of {@code void *}, and so has no size. */
    static boolean isUntyped(Object value) {
        String kind = value instanceof Struct<?> ? ((Struct<?>) value).kind$() : null;
        return kind != null && !kind.equals(STRUCT);
    }

    private static void compare(Struct<?> handle, String kind, String what) {
        String own = handle.kind$();
        if (own != null && (own.equals(STRUCT) || !(own.startsWith(kind) || kind.startsWith(own)))) {
            throw new IllegalArgumentException(
                    what + ", and this is a " + handle.getClass().getSimpleName()
                            + ". If the library takes it there, cast it with that class's constructor.");
        }
    }
}
