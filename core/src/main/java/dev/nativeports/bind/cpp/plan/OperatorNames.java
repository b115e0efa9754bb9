package dev.nativeports.bind.cpp.plan;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The Java names of operators. They are released interface. */
final class OperatorNames {
    private static final Map<String, String> UNARY = table(
            "- negate + plus ! not ~ complement * dereference & addressOf -> arrow ++ increment -- decrement () call");

    private static final Map<String, String> OTHERS = table("""
            [] get () call = assign == equalTo != notEqualTo < lessThan > greaterThan <= atMost >= atLeast
            + add - subtract * multiply / divide % remainder & and | or ^ xor << shiftLeft >> shiftRight && logicalAnd || logicalOr
            += addAssign -= subtractAssign *= multiplyAssign /= divideAssign %= remainderAssign &= andAssign |= orAssign
            ^= xorAssign <<= shiftLeftAssign >>= shiftRightAssign ++ postIncrement -- postDecrement , comma""");

    private OperatorNames() {}

    /** {@code operands} counts the receiver. */
    static Optional<String> of(String name, int operands) {
        return Optional.ofNullable((operands == 1 ? UNARY : OTHERS)
                .get(name.substring("operator".length()).strip()));
    }

    private static Map<String, String> table(String pairs) {
        return Arrays.stream(pairs.strip().split("(?<=\\w)\\s+", -1))
                .map(pair -> pair.split(" ", -1))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }
}
