package dev.nativeports.port.portfile;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program that comes with the library, such as its compiler or its launcher.
 *
 * @param files where it may be, from the install's prefix; the first that exists counts. {@code *} is a wildcard, and
 *     <code>${name}</code> a fact.
 * @param cmakeVariables further CMake variables that get its path
 * @param variables environment variables that get its path
 * @param needs what it opens by itself, and so goes wherever it does: paths from the folder above its own, with wildcards
 * @param compiler how it compiles a language that the C compiler does not
 */
public record ToolSpec(
        List<String> files,
        List<String> cmakeVariables,
        List<String> variables,
        List<String> needs,
        @Nullable Compiler compiler) {
    static final String NAMES = "use letters, digits and _ . + -, and no name of a port's other properties";

    static boolean isName(String name) {
        return PortfileRules.NATIVE_NAME.accepts(name)
                && !name.matches("available|origin|version|prefix|includeDirs|libraries|libraryDirs");
    }

    /** Refuses what must not reach CMake code, a script or a path. */
    public void require(String port, String name) {
        Stream<String> words = Stream.concat(cmakeVariables.stream(), variables.stream());
        if (!isName(name)
                || !Stream.concat(words, Stream.ofNullable(compiler).map(Compiler::language))
                        .allMatch(word -> word.matches(PortfileRules.IDENTIFIER))
                || !needs.stream().allMatch(PortfileRules.RELATIVE_PATH::accepts)) {
            throw new PortException(
                            ErrorKind.INVALID_MANIFEST,
                            port + "/" + Portfile.FILE_NAME + ": the tool '" + name
                                    + "' has a name or a path that cannot be used")
                    .hint(Hint.goal("lint"), " shows which");
        }
    }

    /**
     * A compiler whose version is the library's, and whose objects the C++ compiler links.
     *
     * @param language CMake's name for the language
     * @param suffixes those of its source files, without the dot
     * @param options its arguments in a build with no build system; <code>${cxx}</code> is the C++ compiler
     * @param cmakeOptions further arguments for a CMake build, where <code>${cxx}</code> is the same
     * @param flagsVariable the environment variable that has the user's own flags for it
     */
    public record Compiler(
            String language,
            List<String> suffixes,
            List<String> options,
            List<String> cmakeOptions,
            @Nullable String flagsVariable) {

        public boolean takes(String fileName) {
            return suffixes.stream().anyMatch(suffix -> fileName.endsWith("." + suffix));
        }

        public String cmakeVariable() {
            return "CMAKE_" + language + "_COMPILER";
        }
    }
}
