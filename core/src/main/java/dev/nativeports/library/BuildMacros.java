package dev.nativeports.library;

import dev.nativeports.format.json.Json;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * The macros and flags of a build from source that concern its headers. The record lies in the prefix, and so travels with it.
 *
 * @param definitions what code that includes the headers must define too, as {@code NAME} or {@code NAME=value}
 * @param flags the compiler's other options that such code needs too
 * @param undecided the macros that were left out, though the headers may need them
 */
public record BuildMacros(int formatVersion, List<String> definitions, List<String> flags, List<Undecided> undecided) {
    private static final String RECORD = ".nativeports-macros";

    /** Why a macro was left out. */
    public enum Cause {
        /** The library's sources were not all compiled with the same definition. */
        DISAGREEMENT,
        /** Its name says that it is for the library's own build, and yet it changes types. */
        PRIVATE,
        /** With it, a header includes a file that was not installed. */
        UNINSTALLED
    }

    /**
     * A macro that only the user can decide on.
     *
     * @param definition as one of the sources had it
     * @param headers the installed ones that depend on it, relative to the prefix
     * @param files for a disagreement, a source with that definition and one without; else any file that is not installed
     * @param fatal whether the port is not to be bound until the user has decided
     */
    public record Undecided(String definition, Cause cause, List<String> headers, List<String> files, boolean fatal) {}

    public BuildMacros(List<String> definitions, List<String> flags, List<Undecided> undecided) {
        this(1, definitions, flags, undecided);
    }

    /**
     * It is empty for an install that was not built from source, or was built by a release that kept no record.
     *
     * @param reader gives a file's text, or none if the file is missing
     */
    public static BuildMacros of(Path prefix, Function<Path, String> reader) {
        Path record = prefix.resolve(RECORD);
        String text = reader.apply(record);
        return text.isEmpty()
                ? new BuildMacros(List.of(), List.of(), List.of())
                : Json.bind(Json.tree(text.getBytes(StandardCharsets.UTF_8), record.toString()), BuildMacros.class);
    }

    public void record(Path prefix) throws IOException {
        if (!definitions.isEmpty() || !flags.isEmpty() || !undecided.isEmpty()) {
            Trees.write(prefix.resolve(RECORD), Json.textWithoutDefaults(this));
        }
    }
}
