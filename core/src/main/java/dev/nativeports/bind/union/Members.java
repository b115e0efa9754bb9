package dev.nativeports.bind.union;

import java.util.List;

/**
 * The members of a port's class as text, in pieces that can go into any of its files.
 *
 * @param constants the fields with the names and types that they have in the end
 * @param superseded methods that those of the same name hide
 */
public record Members(
        List<Piece> fields,
        List<JavaField> constants,
        List<Piece> methods,
        List<Piece> superseded,
        List<Nested> classes) {
    /** {@code code} is at most the bytes that it adds to its class's initialiser, which a constant or a method does not. */
    record Piece(String text, int code) {}

    /** A nested class, and the text of its methods. */
    record Nested(JavaClass shape, String members) {}
}
