package dev.nativeports.format.binary;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the symbols of C++ in the Itanium ABI, which every compiler but Microsoft's follows. */
public final class MangledNames {
    /** In {@code std} or a runtime's other namespaces: perhaps a table, a guard or a function's local variable. */
    private static final Pattern STANDARD =
            Pattern.compile("_Z(T[VTISC]|GV|GTt|T[hv][n\\d_]+)?Z*N?[KRO]*(S[tabsiod]|9__gnu_cxx|10__cxxabiv1).*");

    /** The parts with digits that are no identifier's length, and then such a length, or any other part. */
    private static final Pattern PART =
            Pattern.compile("[STA][0-9A-Z]*_|[CD]\\d|L[a-z]n?\\d+E|T[hv][n\\d_]+_|(\\d{1,4})|S[a-z]|.");

    /** The operators new and delete, the types that the language has, and what compilers call. */
    private static final Pattern SUPPORT = Pattern.compile(
            "_Z(n[wa]|d[la]).*|_ZT[IS](PK?)?D?[a-z]|__cxa_(?!atexit|finalize).*|__gxx_personality_v0|__dynamic_cast");

    private MangledNames() {}

    /** Whether a symbol is C++ that a library declared itself, and not an instance of the standard library's templates. */
    public static boolean isLibrarysOwn(String symbol) {
        return symbol.startsWith("_Z") && !isOfTheRuntime(symbol);
    }

    /** Whether only a C++ runtime, or an instance of its templates, would define a symbol. */
    public static boolean isOfTheRuntime(String symbol) {
        return STANDARD.matcher(symbol).matches() || SUPPORT.matcher(symbol).matches();
    }

    public static boolean namesLibcxx(String symbol) {
        return symbol.startsWith("_Z") && (symbol.contains("St3__1") || symbol.contains("St3__2"));
    }

    /** Whether it has the string or list that libstdc++ has had since GCC 5. */
    public static boolean namesNewString(String symbol) {
        return symbol.startsWith("_Z") && (symbol.contains("St7__cxx11") || symbol.contains("B5cxx11"));
    }

    /** Whether it has libstdc++'s earlier string, which is spelt {@code Ss}. Identifiers may have those letters too. */
    public static boolean namesOldString(String symbol) {
        if (!symbol.startsWith("_Z") || !symbol.contains("Ss")) {
            return false;
        }
        Matcher part = PART.matcher(symbol);
        for (int at = 2; at < symbol.length() && part.find(at); ) {
            if (part.group().equals("Ss")) {
                return true;
            }
            at = part.end() + (part.group(1) == null ? 0 : Integer.parseInt(part.group(1)));
        }
        return false;
    }

    /** Whether it has a container, stream or pointer directly in {@code std}, as only libstdc++ declares them. */
    public static boolean namesLibstdcxx(String symbol) {
        return namesNewString(symbol)
                || namesOldString(symbol)
                || (symbol.startsWith("_Z")
                        && symbol.matches(
                                ".*St(6vector|3map|3set|8function|10(unique|shared)_ptr|1[37]basic_[a-z_]+)I.*"));
    }
}
