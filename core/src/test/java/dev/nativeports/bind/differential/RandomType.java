package dev.nativeports.bind.differential;

import java.util.List;

/** A type of a generated library. */
interface RandomType {
    String c();

    String java();

    /** The numbers in a value. Of a union they are those of one member. */
    List<Leaf> leaves();

    /** A number within a value, with what follows the value's name to reach it. {@code setter} has a place for the number. */
    record Leaf(Scalar type, String path, String getter, String setter) {}

    /** A struct or a union. */
    record Composite(String c, String java, List<Leaf> leaves) implements RandomType {}
}
