package dev.nativeports.format.binary;

import dev.nativeports.store.Hashes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;

/**
 * A Mach-O code signature that has a hash of each page and no certificate. arm64 macOS loads nothing without one.
 *
 * @param signed how many bytes it covers, which is also where it begins
 * @param codeOffset where the executable segment is
 */
record AdHocSignature(String identifier, long signed, long codeOffset, long codeSize) {
    private static final int EMBEDDED_SIGNATURE = 0xfade0cc0;
    private static final int CODE_DIRECTORY = 0xfade0c02;
    private static final int WITH_EXECUTABLE_SEGMENT = 0x20400;

    /** Marked as a linker's, so that {@code codesign} replaces it without being forced. */
    private static final int AD_HOC_BY_LINKER = 0x20002;

    private static final int DIRECTORY_AT = 24;
    private static final int DIRECTORY_FIELDS = 88;
    private static final byte SHA_256 = 2;
    private static final byte HASH_SIZE = 32;
    private static final byte PAGE_BITS = 12;
    private static final int PAGE = 1 << PAGE_BITS;

    int size() {
        return hashesAt() + pages() * HASH_SIZE;
    }

    void write(FileRegion file) throws IOException {
        ByteBuffer blob = ByteBuffer.allocate(size());
        // An index with one entry, of type 0
        blob.putInt(EMBEDDED_SIGNATURE).putInt(size()).putInt(1).putInt(0).putInt(DIRECTORY_AT);
        blob.position(DIRECTORY_AT).putInt(CODE_DIRECTORY).putInt(size() - DIRECTORY_AT);
        blob.putInt(WITH_EXECUTABLE_SEGMENT).putInt(AD_HOC_BY_LINKER);
        blob.putInt(hashesAt() - DIRECTORY_AT).putInt(DIRECTORY_FIELDS);
        // Nothing is hashed but the pages, and the file belongs to no platform of Apple's.
        blob.putInt(0).putInt(pages()).putInt((int) signed);
        blob.put(HASH_SIZE).put(SHA_256).put((byte) 0).put(PAGE_BITS);
        blob.position(DIRECTORY_AT + 64).putLong(codeOffset).putLong(codeSize);
        blob.position(DIRECTORY_AT + DIRECTORY_FIELDS).put(FileRegion.terminated(identifier));
        blob.position(hashesAt());
        MessageDigest digest = Hashes.digest("SHA-256");
        for (long at = 0; at < signed; at += PAGE) {
            blob.put(digest.digest(file.read(at, Math.min(PAGE, signed - at)).array()));
        }
        file.write(signed, blob);
    }

    private int hashesAt() {
        return (int) FileRegion.aligned(DIRECTORY_AT + DIRECTORY_FIELDS + FileRegion.terminated(identifier).length, 16);
    }

    private int pages() {
        return (int) (FileRegion.aligned(signed, PAGE) / PAGE);
    }
}
