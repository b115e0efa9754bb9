package dev.nativeports.format.binary;

import java.io.IOException;

/** The bytes break their format's rules. {@link Binaries} turns it into an error that names the file. */
final class MalformedBinaryException extends IOException {
    private static final long serialVersionUID = 1L;

    MalformedBinaryException(String reason) {
        super(reason);
    }
}
