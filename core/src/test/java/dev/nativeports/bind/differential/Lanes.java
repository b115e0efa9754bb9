package dev.nativeports.bind.differential;

import java.util.List;
import java.util.stream.IntStream;

/** A complex number, vector or 128-bit integer. Both programs see it as so many numbers of a Java type. */
record Lanes(String c, String lane, int count) implements RandomType {
    static final String TYPEDEFS = """
            typedef float float2 __attribute__((vector_size(8))), float4 __attribute__((vector_size(16)));
            typedef float float8 __attribute__((vector_size(32)));
            typedef int int4 __attribute__((vector_size(16)));
            typedef double double2 __attribute__((vector_size(16)));
            typedef float __attribute__((may_alias, aligned(1))) lane_float;
            typedef double __attribute__((may_alias, aligned(1))) lane_double;
            typedef int __attribute__((may_alias, aligned(1))) lane_int;
            typedef long long __attribute__((may_alias, aligned(1))) lane_long;
            """;

    static final Lanes INT128 = new Lanes("__int128", "long", 2);
    static final Lanes AVX = new Lanes("float8", "float", 8);

    static final List<Lanes> ALL = List.of(
            new Lanes("float _Complex", "float", 2),
            new Lanes("double _Complex", "double", 2),
            INT128,
            new Lanes("unsigned __int128", "long", 2),
            new Lanes("float2", "float", 2),
            new Lanes("float4", "float", 4),
            new Lanes("int4", "int", 4),
            new Lanes("double2", "double", 2));

    @Override
    public String java() {
        return "BytePointer";
    }

    @Override
    public String fresh() {
        return "new BytePointer(" + count * laneBytes() + ")";
    }

    @Override
    public List<Leaf> leaves() {
        boolean real = lane.equals("float") || lane.equals("double");
        Scalar type = new Scalar("lane_" + lane, lane, real ? 0 : laneBytes() * Byte.SIZE, true);
        String method = Character.toUpperCase(lane.charAt(0)) + lane.substring(1);
        return IntStream.range(0, count)
                .mapToObj(i -> new Leaf(
                        type,
                        "",
                        ".get" + method + "(" + i * laneBytes() + ")",
                        ".put" + method + "(" + i * laneBytes() + ", %s)",
                        "((" + type.c() + "*)&%s)[" + i + "]"))
                .toList();
    }

    private int laneBytes() {
        return lane.equals("float") || lane.equals("int") ? Integer.BYTES : Long.BYTES;
    }
}
