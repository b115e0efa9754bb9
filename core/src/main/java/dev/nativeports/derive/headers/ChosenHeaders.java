package dev.nativeports.derive.headers;

import java.util.List;
import java.util.Map;

/**
 * Headers that compile together.
 *
 * @param names in the order to include them
 * @param enablingMacros the macros under which they declare more of what the library exports
 * @param refused the headers that were left out, each with its error
 */
public record ChosenHeaders(
        List<String> names,
        List<String> enablingMacros,
        HeaderDeclarations declared,
        Map<String, CompileError> refused) {

    /** Headers that no compiler has read as C. */
    public static ChosenHeaders unchecked(List<String> names) {
        return new ChosenHeaders(names, List.of(), HeaderDeclarations.NOTHING, Map.of());
    }
}
