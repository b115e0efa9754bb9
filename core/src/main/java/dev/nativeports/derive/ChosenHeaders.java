package dev.nativeports.derive;

import java.util.List;
import java.util.Map;

/**
 * Headers that compile together.
 *
 * @param names in the order to include them
 * @param switches the macros under which they declare more of what the library exports
 * @param refused the headers that were left out, each with its error
 */
record ChosenHeaders(List<String> names, List<String> switches, Declared declared, Map<String, Objection> refused) {}
