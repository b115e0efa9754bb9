package dev.nativeports.bind.api;

import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.UsedIdentifiers;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Deals with the constants that turn out to fit no Java number or string. */
public final class ConstantValues {
    private static final int LONGEST_TEXT = 65_534;

    /** What a string literal holds. If it is not {@code decoded}, each character is one of its bytes. */
    public record Text(String characters, boolean decoded) {}

    private ConstantValues() {}

    /** Skips text that a class cannot hold, and makes a pointer of each integer that needs more than 64 bits. */
    static void settle(Api api, Measurements measurements) {
        for (Api.Constant constant : List.copyOf(api.constants().values())) {
            String name = constant.name();
            if (constant.isText()) {
                Optional<Text> text = measurements.text(name);
                if (text.isEmpty()) {
                    api.skip(name, "it is wide text with a number that is no character");
                } else if (classFileBytes(text.get().characters()) > LONGEST_TEXT) {
                    api.skip(name, "it is text of more than " + LONGEST_TEXT + " bytes, which no Java constant can be");
                }
            } else if (measurements.exceedsLong(name)) {
                String value = "(" + constant.expression() + ")";
                api.add(new Api.Value(
                        name,
                        new CType.Pointer(CType.Basic.UNSIGNED_CHAR),
                        constant.origin(),
                        null,
                        "__extension__({ static __typeof__(" + value + " + 0) nativeports_v = " + value
                                + "; &nativeports_v; })",
                        true,
                        UsedIdentifiers.NONE));
            }
        }
    }

    /** The text of a literal, without its last zero, whose elements have so many bytes. */
    static Optional<Text> decode(ByteBuffer content, int elementBytes) {
        if (elementBytes == Character.BYTES) {
            return Optional.of(new Text(content.asCharBuffer().toString(), true));
        } else if (elementBytes == Integer.BYTES) {
            int[] points = new int[content.remaining() / Integer.BYTES];
            content.asIntBuffer().get(points);
            return IntStream.of(points).allMatch(Character::isValidCodePoint)
                    ? Optional.of(new Text(new String(points, 0, points.length), true))
                    : Optional.empty();
        }
        try {
            return Optional.of(new Text(
                    StandardCharsets.UTF_8
                            .newDecoder()
                            .decode(content.duplicate())
                            .toString(),
                    true));
        } catch (CharacterCodingException e) {
            return Optional.of(
                    new Text(StandardCharsets.ISO_8859_1.decode(content).toString(), false));
        }
    }

    /** A class file takes two bytes for a zero, and six for a character beyond the first plane. */
    private static long classFileBytes(String text) {
        return text.chars().map(c -> c > 0 && c < 0x80 ? 1 : c < 0x800 ? 2 : 3).sum();
    }
}
