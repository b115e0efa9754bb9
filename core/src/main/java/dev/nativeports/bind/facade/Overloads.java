package dev.nativeports.bind.facade;

import dev.nativeports.bind.api.HandleCatalog;
import dev.nativeports.bind.rules.FunctionRules;
import dev.nativeports.bind.rules.Role;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.format.c.CType;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the overloads of one {@code Api} method. Where a parameter takes text or a buffer there are two: one with strings
 * and arrays, and one with {@code Object} in their place. So a bare {@code null} is never ambiguous there.
 */
record Overloads(Platform platform, FunctionRules rules) {
    /** The exact class switches all parameters of a family at once. */
    enum Family {
        ARRAYS,
        HANDLES
    }

    /**
     * One overload.
     *
     * @param types by the index of each parameter that a program passes
     * @param asPointers the families of which it takes a parameter as a pointer, where it could take a shortcut
     */
    record Signature(Map<Integer, JavaVariable> types, Set<Family> asPointers) {}

    List<Signature> signatures() {
        List<Integer> given = IntStream.range(0, rules.roles().size())
                .filter(i -> rules.roles().get(i) == Role.GIVEN)
                .boxed()
                .toList();
        if (given.stream().anyMatch(i -> exact(i).wider() && !isHandle(i))) {
            return List.of(
                    signature(
                            given,
                            i -> isTexts(i)
                                    ? "String[]"
                                    : family(i).equals(Optional.of(Family.HANDLES)) ? null : exact(i).shortcut()),
                    signature(given, i -> exact(i).loose() && !isHandle(i) ? "Object" : null));
        }
        return Stream.of(Set.<Family>of(), Set.of(Family.ARRAYS), Set.of(Family.HANDLES), EnumSet.allOf(Family.class))
                .map(chosen -> signature(
                        given, i -> family(i).filter(chosen::contains).isPresent() ? exact(i).shortcut() : null))
                .distinct()
                .toList();
    }

    /** {@code other} gives the type that stands in for a pointer, or null for none. */
    private Signature signature(List<Integer> given, IntFunction<@Nullable String> other) {
        Signature signature = new Signature(new TreeMap<>(), EnumSet.noneOf(Family.class));
        for (int i : given) {
            String type = platform.javaEnum(declared(i)).orElseGet(() -> other.apply(i));
            signature
                    .types()
                    .put(i, platform.names().variable(type == null ? exact(i).taken() : JavaVariable.of(type, ""), ""));
            family(i).filter(family -> type == null).ifPresent(signature.asPointers()::add);
        }
        return signature;
    }

    private Optional<Family> family(int index) {
        return Optional.ofNullable(exact(index).shortcut())
                .filter(shortcut -> !shortcut.equals("String"))
                .map(shortcut -> shortcut.endsWith("[]") ? Family.ARRAYS : Family.HANDLES);
    }

    /** No array stands for a handle of one kind. */
    private boolean isHandle(int index) {
        HandleCatalog handles = platform.analysis().catalog().handles();
        return handles.of(declared(index))
                        .filter(handle -> !handles.kind(handle).equals(HandleCatalog.ANY))
                        .isPresent()
                && !rules.lengths().measured().containsKey(index);
    }

    private boolean isTexts(int index) {
        return exact(index).wider() && exact(index).taken().type().equals("PointerPointer");
    }

    private CType declared(int index) {
        return rules.function().type().parameters().get(index).type();
    }

    private ExactClass.Type exact(int index) {
        return platform.exact().type(declared(index));
    }
}
