package dev.nativeports.derive.input;

import dev.nativeports.api.Hint;

/** Who wants a port derived, and so how a hint spells the settings that they can give. */
public enum Requester {
    /** The goal {@code new}, whose settings are options. */
    AUTHOR,
    /** A request in a build file, whose settings are its fields. */
    REQUEST;

    /** A setting with a value, ready to be pasted. */
    public Hint setting(String name, String value) {
        return this == AUTHOR ? Hint.option(name, value) : Hint.field(name, value);
    }
}
