package dev.nativeports.bind.emit;

/** A value as it crosses between Java and C. Pointers cross as integers. */
enum AbiValue {
    VOID("void", "void", "v", 0),
    BOOL("boolean", "nativeports_bool", "z", 1),
    CHAR("byte", "char", "c", 1),
    INT8("byte", "signed char", "b", 1),
    UINT8("byte", "unsigned char", "B", 1),
    INT16("short", "short", "s", 2),
    UINT16("short", "unsigned short", "S", 2),
    /** A narrow enum without a sign, whose constants are an {@code int} as in C. */
    ENUM8("int", "unsigned char", "e", 1),
    ENUM16("int", "unsigned short", "E", 2),
    INT32("int", "int", "i", 4),
    UINT32("int", "unsigned", "I", 4),
    /** C's {@code long} and {@code size_t} are Java's {@code long} on every platform, whatever their size. */
    NARROW_LONG("long", "int", "l", 4),
    NARROW_UNSIGNED_LONG("long", "unsigned", "L", 4),
    INT64("long", "long long", "j", 8),
    FLOAT("float", "float", "f", 4),
    DOUBLE("double", "double", "d", 8),
    LONG_DOUBLE("double", "long double", "D", 0);

    final String java;
    final String c;
    final String code;

    /** Its size in memory, or 0 if only C knows. */
    final int bytes;

    AbiValue(String java, String c, String code, int bytes) {
        this.java = java;
        this.c = c;
        this.code = code;
        this.bytes = bytes;
    }

    /** The Java expression for the value whose bytes, read as a signed integer, are {@code bits}. */
    String fromBits(String bits) {
        return switch (this) {
            case BOOL -> bits + " != 0";
            case ENUM8 -> "(int) " + bits + " & 0xFF";
            case ENUM16 -> "(int) " + bits + " & 0xFFFF";
            case NARROW_UNSIGNED_LONG -> bits + " & 0xFFFFFFFFL";
            case FLOAT -> "Float.intBitsToFloat((int) " + bits + ")";
            case DOUBLE -> "Double.longBitsToDouble(" + bits + ")";
            default -> "(" + java + ") " + bits;
        };
    }

    String toBits(String value) {
        return switch (this) {
            case BOOL -> value + " ? 1 : 0";
            case FLOAT -> "Float.floatToRawIntBits(" + value + ")";
            case DOUBLE -> "Double.doubleToRawLongBits(" + value + ")";
            default -> value;
        };
    }

    /** What a callback's word holds for it: every real is a {@code double} there. */
    AbiValue inWord() {
        return isReal() ? DOUBLE : this;
    }

    boolean isReal() {
        return this == FLOAT || this == DOUBLE || this == LONG_DOUBLE;
    }
}
