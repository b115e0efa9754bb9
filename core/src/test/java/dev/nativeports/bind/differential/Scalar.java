package dev.nativeports.bind.differential;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;

/** A C type that Java has a primitive for. A real has no bits. */
record Scalar(String c, String java, int bits, boolean signed) implements RandomType {
    private static final List<Scalar> ALL = List.of(
            new Scalar("_Bool", "boolean", 1, false),
            new Scalar("signed char", "byte", 8, true),
            new Scalar("unsigned char", "byte", 8, false),
            new Scalar("char", "byte", 7, false),
            new Scalar("short", "short", 16, true),
            new Scalar("unsigned short", "short", 16, false),
            new Scalar("int", "int", 32, true),
            new Scalar("unsigned", "int", 32, false),
            new Scalar("long", "long", 64, true),
            new Scalar("unsigned long", "long", 64, false),
            new Scalar("long long", "long", 64, true),
            new Scalar("unsigned long long", "long", 64, false),
            new Scalar("int8_t", "byte", 8, true),
            new Scalar("uint16_t", "short", 16, false),
            new Scalar("uint32_t", "int", 32, false),
            new Scalar("uint64_t", "long", 64, false),
            new Scalar("size_t", "long", 64, false),
            new Scalar("float", "float", 0, true),
            new Scalar("double", "double", 0, true),
            new Scalar("long double", "double", 0, true));

    /** Those of a platform. */
    static List<Scalar> of(Dialect dialect) {
        return ALL.stream()
                .map(type ->
                        dialect.windows() && type.c.matches("(unsigned )?long") ? type.narrowed(Integer.SIZE) : type)
                .toList();
    }

    /** One value, as each language writes it. */
    record Literal(String c, String java) {}

    /** The same type as a bitfield. */
    Scalar narrowed(int width) {
        return new Scalar(c, java, width, signed);
    }

    /** Half of the values are at an edge of the type. */
    Literal literal(Random random) {
        if (bits == 0) {
            double value = (random.nextInt(2_000_001) - 1_000_000) / 8.0;
            return new Literal("(" + c + ")" + value, "(" + java + ") " + value);
        }
        BigInteger least = signed ? BigInteger.TWO.pow(bits - 1).negate() : BigInteger.ZERO;
        BigInteger span = BigInteger.TWO.pow(bits);
        List<BigInteger> edges = List.of(
                BigInteger.ZERO,
                span.subtract(BigInteger.ONE),
                span.shiftRight(1),
                span.shiftRight(1).subtract(BigInteger.ONE));
        long value = least.add(
                        random.nextBoolean() ? edges.get(random.nextInt(edges.size())) : new BigInteger(bits, random))
                .longValue();
        // The bits of a constant that Java has widened with the wrong sign, which a long must keep.
        if (bits == Long.SIZE && !c.equals("size_t") && random.nextInt(8) == 0) {
            value = Integer.MIN_VALUE;
        }
        String inJava = java.equals("boolean") ? String.valueOf(value != 0) : "(" + java + ") " + value + "L";
        return new Literal("(" + c + ")" + Long.toUnsignedString(value) + "ULL", inJava);
    }

    /** The C expression for the 64 bits by which a value is compared. */
    String wordInC(String value) {
        return bits == 0 ? "(long long)(" + value + " * 8)" : "(long long)" + value;
    }

    String wordInJava(String value) {
        if (java.equals("boolean")) {
            return "(" + value + " ? 1L : 0L)";
        } else if (bits == 0) {
            return "(long) (" + value + " * 8)";
        }
        String mask = java.equals("byte") ? "0xFFL" : java.equals("short") ? "0xFFFFL" : "0xFFFFFFFFL";
        return signed || java.equals("long") ? "(long) " + value : "(" + value + " & " + mask + ")";
    }

    @Override
    public List<Leaf> leaves() {
        return List.of(new Leaf(this, "", "", "%s"));
    }
}
