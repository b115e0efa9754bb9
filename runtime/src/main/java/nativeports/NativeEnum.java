package nativeports;

/** A constant of a C enum, in a port's {@code Api} class. A variadic function takes one as its number. */
public interface NativeEnum {
    /** The number that it has in C, as a struct's member and a callback's parameter have it. */
    int value();
}
