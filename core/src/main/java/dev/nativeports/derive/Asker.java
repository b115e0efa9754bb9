package dev.nativeports.derive;

/** Who wants a port derived, and so how a hint spells the settings that they can give. */
public enum Asker {
    /** The goal {@code new}, whose settings are properties. */
    AUTHOR,
    /** A request in a POM, whose settings are elements of its {@code <port>}. */
    POM;

    /** A setting with a value, ready to be pasted. */
    String setting(String name, String value) {
        return this == AUTHOR ? "-Dnativeports." + name + "=" + value : "<" + name + ">" + value + "</" + name + ">";
    }
}
