package dev.nativeports.bind.cpp.map;

import org.jspecify.annotations.Nullable;

/**
 * The Java class of a C++ class or enum.
 *
 * @param name as Java code names it from anywhere
 * @param outer the name of the class that it is nested in
 * @param parent the class that it extends
 * @param isOwn false if a dependency's bindings have it
 */
public record BoundType(
        Kind kind,
        String name,
        @Nullable String outer,
        @Nullable BoundType parent,
        boolean isOwn) {

    /** Values of a set of flags are numbers, and its class only holds the constants. */
    public enum Kind {
        CLASS,
        ENUM,
        FLAGS
    }

    public int depth() {
        return parent == null ? 0 : parent.depth() + 1;
    }

    public BoundType root() {
        return parent == null ? this : parent.root();
    }

    public String simpleName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** The runtime's description of it. */
    public String descriptor() {
        return name + ".TYPE$";
    }

    public boolean isA(String ancestor) {
        return name.equals(ancestor) || (parent != null && parent.isA(ancestor));
    }

    /** As a port that depends on its own sees it. */
    public BoundType shared() {
        return new BoundType(kind, name, outer, parent == null ? null : parent.shared(), false);
    }
}
