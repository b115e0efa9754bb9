package dev.nativeports.platform;

/**
 * The version that binaries require of one of the system's C and C++ run-time libraries.
 *
 * @param version a symbol version such as {@code GLIBC_2.34}; empty when the library only has to be there
 */
public record RuntimeNeed(String architecture, String library, String version) {
    @Override
    public String toString() {
        return version.isEmpty() ? library : version + " of " + library;
    }
}
