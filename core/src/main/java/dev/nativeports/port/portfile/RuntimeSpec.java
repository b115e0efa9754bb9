package dev.nativeports.port.portfile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the library is loaded and checked when the user's program runs. Most ports need none of it.
 *
 * @param version how to learn the version of the copy that is loaded
 * @param directories more folders to try for a system library; {@code ${NAME}} is an environment variable
 * @param global whether the library's symbols must be visible to plugins that it loads
 * @param hint a line added to the error when the library cannot be loaded
 */
public record RuntimeSpec(
        @Nullable Version version,
        List<String> directories,
        boolean global,
        @Nullable String hint) {

    /**
     * Where a loaded library tells its version. The function is asked first.
     *
     * @param function an exported function that is safe to call before any other
     * @param result how the function answers: {@code string} (the default) for {@code const char *f(void)}, {@code int}
     *     for {@code int f(void)}, or {@code int-pointer} for {@code int f(int *)}
     * @param encodings how a number stands for a version; the first that applies is used
     * @param fileName a regular expression whose first group finds the version in the library's real file name
     */
    public record Version(
            @Nullable String function,
            @Nullable String result,
            List<Encoding> encodings,
            @Nullable String fileName) {
        public String resultOrDefault() {
            return result == null ? "string" : result;
        }
    }

    /**
     * One way of writing a version as a number.
     *
     * @param divisors what each part of the version is worth, such as 10000, 100, 1
     * @param below only numbers under this one are written this way
     */
    public record Encoding(List<Integer> divisors, @Nullable Integer below) {}
}
