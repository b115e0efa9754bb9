package dev.nativeports.bind.cpp.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What became of one declaration.
 *
 * @param title as the report names it
 * @param isFunction whether it is a public function that is no template
 * @param ways it is bound if all the C++ of one of them survives
 * @param reasons why other ways came to nothing
 */
public record Outcome(String title, boolean isFunction, List<Set<Long>> ways, List<String> reasons) {
    /** How the reason for a missing symbol starts. */
    public static final String NOT_EXPORTED = "the library does not export ";

    Outcome(String title, boolean isFunction) {
        this(title, isFunction, new ArrayList<>(), new ArrayList<>());
    }
}
