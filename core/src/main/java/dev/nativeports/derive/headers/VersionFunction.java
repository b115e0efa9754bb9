package dev.nativeports.derive.headers;

import dev.nativeports.derive.install.FuzzyNames;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.port.portfile.RuntimeSpec;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the function that tells a library's version, without calling it. */
public final class VersionFunction {
    /** What may follow the library's prefix. A version of an interface, a format or a protocol has another word. */
    private static final String PLAIN = "(get)?(lib|library|runtime)?(get)?version(string|str|text)?";

    private static final int FEWEST_ALIKE = 6;

    private VersionFunction() {}

    /** A Java expression that asks for some version, for an example. */
    public static Optional<String> call(HeaderDeclarations declared) {
        return candidates(declared)
                .map(Map.Entry::getValue)
                .filter(found ->
                        givesText(found) || (result(found) instanceof CType.Basic basic && basic != CType.Basic.VOID))
                .min(Comparator.comparing((Declaration found) -> !givesText(found))
                        .thenComparing(found -> found.name().length()))
                .map(found -> found.name() + (givesText(found) ? "().getString()" : "()"));
    }

    /**
     * A {@code runtime} section that checks the version. The function must take nothing, give constant text, and be named for the library's
     * version and no other, and that version must be among the library's strings.
     */
    public static Optional<RuntimeSpec> check(
            HeaderDeclarations declared, LibraryFile main, Set<String> exports, String version, List<String> names) {
        Path runtime = main.runtime();
        if (runtime == null) {
            return Optional.empty();
        }
        String numbers =
                LibraryVersions.parts(version).stream().map(String::valueOf).collect(Collectors.joining("."));
        return candidates(declared)
                .filter(found -> exports.contains(found.getKey()) && givesConstantText(found.getValue()))
                .map(Map.Entry::getKey)
                .filter(symbol -> isPlain(symbol, exports, names))
                .min(Comparator.comparing(String::length))
                .filter(symbol -> numbers.contains(".")
                        && !Binaries.strings(runtime, numbers).isEmpty())
                .map(RuntimeSpec::ofVersionFunction);
    }

    /** The prefix must be one of the library's names, or begin most of its exports. */
    private static boolean isPlain(String symbol, Set<String> exports, List<String> names) {
        Matcher parts = Pattern.compile("(.*?)" + PLAIN).matcher(flat(symbol));
        if (!parts.matches() || parts.group(1).isEmpty()) {
            return false;
        }
        String prefix = parts.group(1);
        long alike =
                exports.stream().filter(other -> flat(other).startsWith(prefix)).count();
        return names.stream().anyMatch(name -> FuzzyNames.alike(name, prefix))
                || alike * 2 > Math.max(FEWEST_ALIKE, exports.size());
    }

    private static String flat(String symbol) {
        return symbol.toLowerCase(Locale.ROOT).replace("_", "");
    }

    private static Stream<Map.Entry<String, Declaration>> candidates(HeaderDeclarations declared) {
        return declared.exported().entrySet().stream()
                .filter(found -> found.getKey().toLowerCase(Locale.ROOT).contains("version")
                        && !found.getKey().startsWith("_"))
                .filter(found -> found.getValue().type().resolved() instanceof CType.Function function
                        && function.parameters().isEmpty()
                        && !function.variadic());
    }

    private static CType result(Declaration function) {
        return ((CType.Function) function.type().resolved()).result().resolved();
    }

    private static boolean givesText(Declaration function) {
        return result(function) instanceof CType.Pointer pointer
                && pointer.target().resolved() == CType.Basic.CHAR;
    }

    private static boolean givesConstantText(Declaration function) {
        return givesText(function)
                && ((CType.Pointer) result(function)).target().isConst();
    }
}
