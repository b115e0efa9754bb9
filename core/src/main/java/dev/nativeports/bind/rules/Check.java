package dev.nativeports.bind.rules;

import dev.nativeports.bind.api.Api;
import dev.nativeports.format.c.CType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one function's failure is told and described.
 *
 * @param constants names or digits, for {@link Test#NOT_AMONG} and {@link Test#AMONG}
 * @param predicate for {@link Test#PREDICATE}
 * @param exempt what is no failure although the test says so: a constant, digits, {@code -EAGAIN} or {@code errno == EAGAIN}
 * @param codes of which the first that has a value counts; with none the code is 0
 * @param hidden the parameters that serve only this, and that a program does not pass
 * @param exact whether the rule has the function's name, and no pattern for it
 */
public record Check(
        Value status,
        Test test,
        List<String> constants,
        Api.@Nullable Callable predicate,
        List<String> exempt,
        Optional<Value> before,
        List<Value> codes,
        List<Value> messages,
        Optional<Value> cleanup,
        CodeNames names,
        Map<Integer, Role> hidden,
        boolean exact) {
    /** What a status is when the function has failed. */
    public enum Test {
        NOT_AMONG,
        AMONG,
        NEGATIVE,
        NONPOSITIVE,
        NONZERO,
        ZERO,
        NULL,
        NONNULL,
        PREDICATE
    }

    /** Whether one of the {@link #constants} is digits, and no name. */
    public static boolean isNumber(String constant) {
        return constant.matches("-?[0-9]+");
    }

    /** The name of the value of {@code errno} in one of the {@link #exempt}. */
    public static Optional<String> errnoIn(String entry) {
        return Optional.of(entry)
                .filter(text -> text.matches("(-|errno\\s*==\\s*)E\\w+"))
                .map(text -> text.substring(text.indexOf('E')));
    }

    /** Whether the function's result says anything but that it has succeeded. */
    boolean leavesResult() {
        if (!(status instanceof Value.Result) || !exempt.isEmpty()) {
            return true;
        }
        return switch (test) {
            case NOT_AMONG -> constants.size() > 1;
            case NONZERO, NONNULL -> false;
            case ZERO -> status.type().resolved() != CType.Basic.BOOL;
            case AMONG, NEGATIVE, NONPOSITIVE, NULL, PREDICATE -> true;
        };
    }

    /** Whether the result is a number that tells of success, which outputs then take the place of. */
    boolean isOnNumber(boolean outputsArePointers) {
        return status instanceof Value.Result
                && status.type().pointee() == null
                && (outputsArePointers || (exempt.isEmpty() && !(exact && test == Test.NOT_AMONG)));
    }

    /** For a method that has no way to give its status. */
    Check withOneGoodValue() {
        return test != Test.NOT_AMONG || !(status instanceof Value.Result)
                ? this
                : new Check(
                        status,
                        test,
                        constants.subList(0, 1),
                        predicate,
                        exempt,
                        before,
                        codes,
                        messages,
                        cleanup,
                        names,
                        hidden,
                        exact);
    }
}
