package dev.nativeports.bind.rules;

/** What becomes of a parameter in the {@code Api} class. */
public enum Role {
    /** A program passes it. */
    GIVEN,
    /** C writes through it: an output, a status, or a length that goes both ways. */
    WRITTEN,
    /** It is worked out from the buffers that it is the length of. */
    LENGTH,
    /** C writes its message there. */
    MESSAGE_BUFFER,
    MESSAGE_BUFFER_SIZE
}
