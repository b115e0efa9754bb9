package dev.nativeports.binary;

import java.io.IOException;

/** The bytes break their format's rules. {@link Binaries} turns it into an error that names the file. */
final class Malformed extends IOException {
    private static final long serialVersionUID = 1L;

    Malformed(String reason) {
        super(reason);
    }
}
