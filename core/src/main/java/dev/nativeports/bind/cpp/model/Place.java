package dev.nativeports.bind.cpp.model;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where something is declared, and as what.
 *
 * @param namespaces outermost first, without the inline ones
 * @param file absent if it is no header of the port or of its dependencies
 */
public record Place(
        String name, List<String> namespaces, @Nullable String file, int line, Access access) {
    private static final Pattern INNER = Pattern.compile("(?i)|_.*|(.*_)?(details?|internals?|impl|priv|private)_?");

    /** Who may use a member. */
    public enum Access {
        PUBLIC,
        PROTECTED,
        PRIVATE
    }

    public boolean isPublic() {
        return access == Access.PUBLIC;
    }

    public boolean isStandard() {
        return !namespaces.isEmpty() && namespaces.get(0).equals("std");
    }

    /** Whether its namespace says that it is not for the library's users. */
    public boolean isInner() {
        return isStandard() || namespaces.stream().anyMatch(INNER.asMatchPredicate());
    }

    /** Its name from the global namespace, if it is no member. */
    public String qualified() {
        return namespaces.isEmpty() ? name : String.join("::", namespaces) + "::" + name;
    }

    public Place named(String other) {
        return new Place(other, namespaces, file, line, access);
    }

    public Place with(Access other) {
        return new Place(name, namespaces, file, line, other);
    }
}
