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
 * @param texts the places that are text
 * @param consumed the parameters whose ownership C takes
 */
public record FunctionRules(
        Api.Callable function,
        List<Role> roles,
        List<Integer> results,
        Optional<Check> check,
        BufferLengths lengths,
        Set<Integer> texts,
        Map<Integer, Release> releases,
        List<Integer> consumed,
        Nullness resultNullness) {}
