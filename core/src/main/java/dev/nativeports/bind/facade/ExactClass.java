package dev.nativeports.bind.facade;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Origin;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one platform's class with C's exact signatures offers to the classes that stand on it. */
public interface ExactClass {
    InterfaceAnalysis analysis();

    /**
     * How it passes a C type.
     *
     * @param shortcut the {@code String}, array or handle that another overload takes
     * @param loose whether the overload for {@code Object} has one here
     * @param wider whether that takes more than the others, so that the overload is public
     * @param most the largest value of an integer
     */
    record Type(
            JavaVariable given,
            JavaVariable taken,
            @Nullable String shortcut,
            boolean loose,
            boolean wider,
            long most) {}

    Type type(CType declared);

    List<String> parameterNames(Api.Callable function);

    /** As {@code Comments} makes it. */
    String javadoc(Origin origin, String declaration, String indent);

    /** What a call can do that none of the exact class's methods does. */
    enum Direct {
        /** It leaves the saved {@code errno} as the program's own call did. */
        FURTHER,
        /** It gives a {@code long}, and makes no pointer. The caller keeps the arguments alive while it uses that. */
        ADDRESS
    }

    /** The expression that calls a function as the exact class does, if that is this port's and takes only numbers and structs. */
    Optional<String> directCall(Api.Callable function, Direct purpose, List<String> arguments);

    /** Gives a function an overload that takes any mix of arrays and pointers from within the package. */
    void allowAnyMix(Api.Callable function);
}
