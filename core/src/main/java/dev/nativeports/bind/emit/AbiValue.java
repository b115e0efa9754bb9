package dev.nativeports.bind.emit;

/** A value as it crosses between Java and C. Pointers cross as integers. */
enum AbiValue {
    VOID("void", "void", "v"),
    BOOL("boolean", "nativeports_bool", "z"),
    CHAR("byte", "char", "c"),
    INT8("byte", "signed char", "b"),
    UINT8("byte", "unsigned char", "B"),
    INT16("short", "short", "s"),
    UINT16("short", "unsigned short", "S"),
    INT32("int", "int", "i"),
    UINT32("int", "unsigned", "I"),
    /** C's {@code long} and {@code size_t} are Java's {@code long} on every platform, whatever their size. */
    NARROW_LONG("long", "int", "l"),
    NARROW_UNSIGNED_LONG("long", "unsigned", "L"),
    INT64("long", "long long", "j"),
    FLOAT("float", "float", "f"),
    DOUBLE("double", "double", "d"),
    LONG_DOUBLE("double", "long double", "D");

    final String java;
    final String c;
    final String code;

    AbiValue(String java, String c, String code) {
        this.java = java;
        this.c = c;
        this.code = code;
    }

    boolean isReal() {
        return this == FLOAT || this == DOUBLE || this == LONG_DOUBLE;
    }
}
