package dev.nativeports.bind.cpp.plan;

import java.util.Set;

/**
 * A piece of a Java class. Of several with one section and signature, the first whose C++ has survived is written.
 *
 * @param value what stands for {@link #VALUE} in the text, and may differ between targets
 */
public record Member(Section section, String signature, String javadoc, String text, String value, Set<Long> needs) {
    public static final String VALUE = "\u0002";

    /** Stands for the place of a function's address among those that the port remembers. Its key follows. */
    public static final String INDEX = "\u0001";

    /** Where it goes. */
    public enum Section {
        INTERFACE,
        ENUMERATOR,
        BODY,
        /** One of the signatures that a subclass may override. */
        OVERRIDABLE,
        /** A case of the method that calls those. */
        DISPATCH
    }

    Member needing(Set<Long> others) {
        return new Member(section, signature, javadoc, text, value, others);
    }

    static Member of(String signature, String javadoc, String text, Set<Long> needs) {
        return new Member(Section.BODY, signature, javadoc, text, "", needs);
    }
}
