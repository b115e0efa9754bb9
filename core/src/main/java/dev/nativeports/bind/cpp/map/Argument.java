package dev.nativeports.bind.cpp.map;

import java.util.List;
import java.util.Set;

/**
 * How a parameter gets to C++. In its C++, {@code @j} and {@code @k} are the numbers that Java gives, {@code @o} the array,
 * {@code @p} a name of its own, and {@code in}, {@code out} and {@code @bag} the call's.
 *
 * @param forms the first is the usual one
 * @param setup statements ahead of the call
 * @param writeBack a statement that follows it, or nothing
 * @param likeness equal for parameters that differ only in {@code const} or the kind of text
 * @param rank of overloads that collide in Java, the one with the lowest sum keeps the name
 */
public record Argument(
        List<Form> forms, String setup, String value, String writeBack, Set<Long> needs, String likeness, int rank) {

    /** Stands for the call's last writable array before this one, as a further argument. */
    public static final String EARLIER = "@earlier";

    /** The same parameter, passed in another way. */
    Argument passed(List<Form> otherForms, String otherSetup, String otherValue) {
        return new Argument(otherForms, otherSetup, otherValue, writeBack, needs, likeness, rank);
    }

    /** Whether it has something that must outlast the call. */
    public boolean usesBag() {
        return setup.contains("@bag");
    }

    public Form usual() {
        return forms.get(0);
    }
}
