package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.Keys;
import java.util.OptionalLong;
import java.util.Set;

/**
 * A piece of generated C++ that may fail by itself.
 *
 * @param group the pieces of one class, which are compiled together and in order
 * @param needs those without which it is left out too
 */
public record Unit(long key, String group, String code, Set<Long> needs, Kind kind) {
    /** What it is for. */
    public enum Kind {
        /** A function that Java calls. */
        ENTRY,
        /** Part of the class whose virtual functions call a Java subclass. */
        SUBCLASS,
        /** It only shows whether something compiles, and no other piece's code uses it. */
        CHECK,
        /** It only shows that a constant has the value that clang has seen. */
        CONSTANT
    }

    Unit with(String otherCode) {
        return new Unit(key, group, otherCode, needs, kind);
    }

    public boolean isEntry() {
        return kind == Kind.ENTRY;
    }

    /** Compilers take each piece for a file of this name and its key. */
    public static final String FILE = "np_unit_";

    /** The piece that has this file name, if any. */
    public static OptionalLong keyOf(String file) {
        return file.startsWith(FILE)
                ? OptionalLong.of(Long.parseLong(file.substring(FILE.length()), 16))
                : OptionalLong.empty();
    }

    /** What follows this line is blamed on the piece. */
    public static String marker(long key) {
        return "#line 1 \"" + FILE + Keys.hex(key) + "\"\n";
    }
}
