package dev.nativeports.bind.cpp.map;

import dev.nativeports.store.Hashes;

/** The numbers by which Java finds the functions of the generated C++. The runtime has the small ones for itself. */
public final class Keys {
    private Keys() {}

    /** {@code protocol} is all that the two sides must agree on. */
    public static long of(String protocol) {
        return Long.parseLong(Hashes.sha256(protocol).substring(0, 15), 16) | 1L << 62;
    }

    public static long delete(BoundType type) {
        return of("delete " + type.name());
    }

    public static long copy(BoundType type) {
        return of("copy " + type.name());
    }

    /** As the names in C++ have it. */
    public static String hex(long key) {
        return Long.toHexString(key);
    }

    public static String literal(long key) {
        return key == 0 ? "0" : "0x" + hex(key) + "L";
    }
}
