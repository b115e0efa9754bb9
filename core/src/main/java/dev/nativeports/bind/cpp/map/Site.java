package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.model.CppType;
import java.util.Optional;

/**
 * What a function is likely to do with its arguments, which their types do not say.
 *
 * @param holder the class of the object that might keep pointers to them
 * @param resultPoints whether its result may point into text or an array that it gets
 * @param givesHandle whether it makes an object whose members cannot be seen, as a factory does
 * @param assigns whether it sets a variable, and so keeps a pointer but copies anything else
 * @param registers whether its name says that it adds what it gets to something
 * @param isTried whether it is an instance of a template that no one has asked for
 */
public record Site(
        Keeping keeping,
        Optional<CppType> holder,
        boolean resultPoints,
        boolean givesHandle,
        boolean assigns,
        boolean isTried,
        boolean registers) {

    /** From least to most. */
    public enum Keeping {
        /** It is const or static, and gives no object. */
        NOTHING,
        /** It gives an object. */
        IN_RESULT,
        /** It may change its receiver. */
        POINTERS,
        /** Its name says that it stores what it gets. */
        MEMORY,
        /** It is a constructor. */
        ALL
    }

    public boolean keeps(Keeping least) {
        return keeping.compareTo(least) >= 0;
    }
}
