package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.model.CppType;
import java.util.Locale;

/** The Java types of C++'s numbers. An unsigned one keeps its bits. */
public enum Primitive {
    BOOLEAN("Boolean", "Bool", 'Z'),
    BYTE("Byte", "Byte", 'B'),
    SHORT("Short", "Short", 'S'),
    INT("Integer", "Int", 'I'),
    LONG("Long", "Long", 'J'),
    FLOAT("Float", "Float", 'F'),
    DOUBLE("Double", "Double", 'D');

    static final String POINTER = "org.bytedeco.javacpp.Pointer";

    private final String box;
    private final String pointer;
    private final char letter;

    Primitive(String box, String pointer, char letter) {
        this.box = box;
        this.pointer = pointer;
        this.letter = letter;
    }

    /** For a number, or an enum that stays one. {@code long} and {@code wchar_t} are the same on every platform. */
    public static Primitive of(CppType type) throws Unbindable {
        if (type.is(CppType.Kind.ENUM)) {
            return type.part().size() > Integer.BYTES ? LONG : INT;
        }
        return switch (type.spelling()) {
            case "bool" -> BOOLEAN;
            case "float" -> FLOAT;
            case "double", "long double" -> DOUBLE;
            case "long", "unsigned long" -> LONG;
            case "wchar_t" -> INT;
            default -> ofSize(type);
        };
    }

    /** For the elements of an array that C++ sees as it is, or with only {@code long} narrowed. */
    static Primitive inMemory(CppType type) throws Unbindable {
        if (type.spelling().equals("long double")) {
            throw new Unbindable("Java has no array of long double");
        } else if (type.is(CppType.Kind.ENUM)) {
            return ofSize(type.part());
        }
        return type.spelling().equals("wchar_t") ? ofSize(type) : of(type);
    }

    /** JavaCPP's pointer to such numbers. */
    static String pointerTo(CppType type) throws Unbindable {
        Primitive primitive = inMemory(type);
        boolean isNarrow = primitive == LONG && type.size() == Integer.BYTES;
        return "org.bytedeco.javacpp." + (isNarrow ? "CLong" : primitive.pointer) + "Pointer";
    }

    private static Primitive ofSize(CppType type) throws Unbindable {
        return switch ((int) type.size()) {
            case 1 -> BYTE;
            case 2 -> SHORT;
            case 4 -> INT;
            case 8 -> LONG;
            default -> throw Unbindable.type(type);
        };
    }

    public String java() {
        return name().toLowerCase(Locale.ROOT);
    }

    String boxed() {
        return "java.lang." + box;
    }

    char letter() {
        return letter;
    }

    String jni() {
        return "j" + java();
    }

    String codec() {
        return Names.RUNTIME + "Numbers." + name();
    }

    String arrayCodec() {
        return codec() + "S";
    }

    String toBits(String value) {
        return switch (this) {
            case BOOLEAN -> "(" + value + " ? 1 : 0)";
            case FLOAT -> "java.lang.Float.floatToRawIntBits(" + value + ")";
            case DOUBLE -> "java.lang.Double.doubleToRawLongBits(" + value + ")";
            default -> value;
        };
    }

    String fromBits(String bits) {
        return switch (this) {
            case BOOLEAN -> bits + " != 0";
            case FLOAT -> "java.lang.Float.intBitsToFloat((int) " + bits + ")";
            case DOUBLE -> "java.lang.Double.longBitsToDouble(" + bits + ")";
            case LONG -> bits;
            default -> "(" + java() + ") " + bits;
        };
    }
}
