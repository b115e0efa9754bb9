package dev.nativeports.bind.rules;

import dev.nativeports.bind.api.Api;
import dev.nativeports.format.c.Nullness;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * All that the rules say of one function. A place is a parameter's index or {@link Outputs#RESULT}.
 *
 * @param results the places that a program gets, in order
 * @param buffers by an output that is a buffer for text, its size
 * @param texts the places that are text
 */
public record FunctionRules(
        Api.Callable function,
        List<Role> roles,
        List<Integer> results,
        Optional<Check> check,
        Map<Integer, Integer> buffers,
        BufferLengths lengths,
        Set<Integer> texts,
        Map<Integer, Release> releases,
        Consumed consumed,
        Nullness resultNullness) {
    /** The parameters whose ownership C takes: when it succeeds, or {@code always}. */
    public record Consumed(List<Integer> parameters, boolean always) {}
}
