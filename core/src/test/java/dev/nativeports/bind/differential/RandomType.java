package dev.nativeports.bind.differential;

import java.util.List;

/** A type of a generated library. */
interface RandomType {
    String c();

    String java();

    /** The Java expression for a new value, unless it is a number. */
    default String fresh() {
        return "new " + java() + "()";
    }

    /** The numbers in a value. Of a union they are those of one member. */
    List<Leaf> leaves();

    /** A number within a value, with what follows the value's name to reach it. {@code setter} has a place for the number, and {@code lane} for what the path leads to. */
    record Leaf(Scalar type, String path, String getter, String setter, String lane) {
        Leaf(Scalar type, String path, String getter, String setter) {
            this(type, path, getter, setter, "%s");
        }

        String inC(String value) {
            return lane.formatted(value + path);
        }
    }

    /** A struct or a union. */
    record Composite(String c, String java, List<Leaf> leaves) implements RandomType {}
}
