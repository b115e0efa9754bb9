package dev.nativeports.bind.cpp.map;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How values of a type cross as part of a row of bytes.
 *
 * @param type in Java, boxed
 * @param java an expression for the runtime's codec
 * @param cpp its counterpart in codecs.h
 * @param needs the generated functions without which it cannot work
 */
public record Codec(String type, String java, String cpp, Set<Long> needs) {
    Codec(String type, String java, String cpp) {
        this(type, java, cpp, Set.of());
    }

    /** One that is made of others, whose three texts fill the {@code %s} of these. */
    static Codec of(String type, String java, String cpp, Codec... parts) {
        return new Codec(
                type.formatted(Arrays.stream(parts).map(Codec::type).toArray()),
                Names.RUNTIME
                        + java.formatted(Arrays.stream(parts).map(Codec::java).toArray()),
                "np_::" + cpp.formatted(Arrays.stream(parts).map(Codec::cpp).toArray()),
                Arrays.stream(parts).flatMap(part -> part.needs().stream()).collect(Collectors.toSet()));
    }

    /** For a pointer to such a value. */
    Codec orNull() {
        return of("%s", "Containers.nullable(%s)", "Optional<%s>", this);
    }

    /** An array that stands for a pointer or a reference to such values, or null. Its C++ is that of one value. */
    Codec cells() {
        String empty = "new " + Names.erased(type).replaceFirst("(\\[\\])*$", "[0]$0");
        return new Codec(
                type + "[]",
                "%1$sContainers.nullable(%1$sContainers.cells(%2$s, (%3$s[]) %4$s))"
                        .formatted(Names.RUNTIME, java, type, empty),
                cpp,
                needs);
    }

    /** Whether it is a Java collection, which can be changed in place. */
    boolean isCollection() {
        return type.matches("java[.]util[.](List|Set|Map)<.*>");
    }

    /** The type of a parameter or a result. */
    public String declared() {
        return Arrays.stream(Primitive.values())
                .filter(primitive -> primitive.boxed().equals(type))
                .map(Primitive::java)
                .findFirst()
                .orElse(type);
    }
}
