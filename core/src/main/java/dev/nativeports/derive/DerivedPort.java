package dev.nativeports.derive;

import java.util.List;
import java.util.Map;

/**
 * A port that exists only as text.
 *
 * @param files by name, {@code vcpkg.json}, {@code usage} and {@code portfile.json}, in the order to write them
 * @param summary lines that say what was found
 * @param warnings what the asker should know before relying on it
 */
public record DerivedPort(Map<String, String> files, List<String> summary, List<String> warnings) {}
