package dev.nativeports.port.portfile;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the library is loaded and checked when the user's program runs. Most ports need none of it.
 *
 * @param version how to learn the version of the copy that is loaded
 * @param directories more folders to try for a system library; {@code ${NAME}} is an environment variable
 * @param global whether the library's symbols must be visible to plugins that it loads
 * @param environment variables to set before the library loads, unless the JVM was started with them
 * @param environmentBySource further such variables, by the kind of source that the library came from
 * @param hint a line added to the error when the library cannot be loaded
 * @param carry what a portable jar takes beyond the libraries that this one links to, and what it leaves
 */
public record RuntimeSpec(
        @Nullable Version version,
        List<String> directories,
        boolean global,
        Map<String, String> environment,
        Map<String, Map<String, String>> environmentBySource,
        @Nullable String hint,
        @Nullable Carry carry) {

    /** A section that only names the function which returns the version as text. */
    public static RuntimeSpec ofVersionFunction(String function) {
        return new RuntimeSpec(
                new Version(function, null, null, List.of(), null), List.of(), false, Map.of(), Map.of(), null, null);
    }

    /**
     * The files that a library opens by itself. In a path, {@code *} stands for any text within one name, and a folder
     * for all that is in it.
     *
     * @param plugins shared libraries, by their paths from the library's folder
     * @param loadPlugins whether they are opened right after the library, as those that register themselves need
     * @param data other files, by their paths from the install's prefix
     * @param environment variables to set, unless they are, before the jar's copy loads; {@code ${folder}} is where it is unpacked
     * @param drivers names of libraries that belong to the machine that runs the program, and so are never carried
     * @param packages conda packages of the install whose data and plugins are carried, as those of the library's own are
     */
    public record Carry(
            List<String> plugins,
            boolean loadPlugins,
            List<String> data,
            Map<String, String> environment,
            List<String> drivers,
            List<String> packages) {
        public static final Carry NOTHING = new Carry(List.of(), false, List.of(), Map.of(), List.of(), List.of());

        public static Carry of(Portfile portfile) {
            RuntimeSpec runtime = portfile.runtime();
            return runtime == null || runtime.carry() == null ? NOTHING : runtime.carry();
        }
    }

    /**
     * Where a loaded library tells its version. The function is asked first.
     *
     * @param function an exported function that is safe to call before any other
     * @param result how the function answers: {@code string} (the default) for {@code const char *f(void)}, {@code int}
     *     for {@code int f(void)}, {@code int-pointer} for {@code int f(int *)}, {@code int-pointers} for a function
     *     with an {@code int *} for each of two or three parts, {@code buffer} for {@code int f(int, char *)}, or
     *     {@code characters} when it is no function but an array of text
     * @param argument the number that a {@code buffer} function is given; 0 when absent
     * @param encodings how a number stands for a version; the first that applies is used
     * @param fileName a regular expression whose first group finds the version in the library's real file name
     */
    public record Version(
            @Nullable String function,
            @Nullable String result,
            @Nullable Integer argument,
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
