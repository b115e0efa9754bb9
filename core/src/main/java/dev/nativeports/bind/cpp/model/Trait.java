package dev.nativeports.bind.cpp.model;

/** What the compiler has said of a class. traits.h has a bit for each, in this order. */
public enum Trait {
    COMPLETE,
    DELETABLE,
    DEFAULT_CONSTRUCTIBLE,
    COPYABLE,
    ABSTRACT,
    POLYMORPHIC,
    /** It has a few words at most, and its destructor does nothing. */
    LIGHT,
    SHARES_ITSELF,
    INCREMENTABLE,
    PRINTABLE,
    EQUALITY,
    ORDERED,
    ITERABLE
}
