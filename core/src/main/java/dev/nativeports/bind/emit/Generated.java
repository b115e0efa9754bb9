package dev.nativeports.bind.emit;

/**
 * The source files of a port's bindings.
 *
 * @param api the class that users import
 * @param jni the class {@code Jni}, with the native methods
 * @param header what JavaCPP's C++ includes, as {@link #HEADER}
 * @param glue the C file
 * @param layout the resource with the numbers that differ between platforms
 * @param functions how many of the library's functions are bound, not counting macros
 */
public record Generated(String api, String jni, String header, String glue, String layout, int functions) {
    public static final String HEADER = "nativeports-natives.h";
}
