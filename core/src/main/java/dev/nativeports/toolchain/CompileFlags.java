package dev.nativeports.toolchain;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A library's compiler flags that can change what its headers mean. Each is one word, joined to its argument. */
public record CompileFlags(List<String> words) {
    public static final CompileFlags NONE = new CompileFlags(List.of());

    /** It takes back the macro that build systems define by themselves for an optimised build. */
    public static final String WITH_ASSERTIONS = "-UNDEBUG";

    /** What such a flag looks like, with or without a space before a file's name. */
    public static final String PATTERN =
            "-(include|imacros) ?\\S.*|-U\\w+|-std=[\\w:+]+|-ansi|-pthread|-[mf](?!ramework)[\\w=,.+:-]+";

    private static final Pattern FORCED = Pattern.compile("(-include|-imacros) ?(.+)");

    /** They add calls or make other output, and leave types as they are. */
    private static final Pattern INSTRUMENTS = Pattern.compile(
            "-f(sanitize|profile|lto|plugin|test-coverage|instrument|visibility|pi[ce]|PI[CE]|no-(pi[ce]|PI[CE])|syntax-only).*");

    private static final Pattern SCALARS = Pattern.compile("-f(no-)?(un)?signed-char|-mlong-double-.*");

    /** Those that both GCC and clang know, of the flags that can change what C++ declares. */
    private static final Pattern KNOWN_TO_CLANG = Pattern.compile("-(include|imacros|U|std=|pthread).*"
            + "|-f(no-)?((un)?signed-char|short-enums|short-wchar|pack-struct(=\\d+)?|char8_t|ms-extensions|permissive"
            + "|fast-math|sized-deallocation|aligned-new|operator-names|gnu-keywords)|-f(template|constexpr)-depth=\\d+"
            + "|-m(arch=.*|cpu=.*|macosx-version-min=.*|long-double-\\d+|32|64)"
            + "|-m(no-)?(ms-bitfields|mmx|s?sse[\\d.]*|avx2?|avx512(f|bw|cd|dq|vl|vbmi2?|vnni)|fma|f16c|bmi2?|popcnt"
            + "|lzcnt|aes|pclmul|sha|cx16)");

    /** The years of C++'s standards in order, each after the name that it had as a draft. */
    private static final List<String> YEARS =
            List.of("98", "03", "0x", "11", "1y", "14", "1z", "17", "2a", "20", "2b", "23", "2c", "26");

    /** The macro that a definition such as {@code NAME=value} is of. */
    public static String macroName(String definition) {
        return definition.split("[=(]", 2)[0];
    }

    /** The definition with the value that a compiler gives it if it has none. */
    public static String withValue(String definition) {
        return definition.contains("=") ? definition : definition + "=1";
    }

    /** The flag as one word. */
    public static String joined(String flag) {
        Matcher forced = FORCED.matcher(flag);
        return forced.matches() ? forced.group(1) + forced.group(2) : flag;
    }

    /** The flag for a pkg-config file. pkgconf quotes a space in a header's name only after the long option. */
    public static Stream<String> forPkgConfig(String flag) {
        return flag.contains(" ") ? Stream.of(FORCED.matcher(flag).replaceFirst("-$1=$2")) : parted(flag);
    }

    /** The flag as people write it. */
    public static Stream<String> parted(String flag) {
        Matcher forced = FORCED.matcher(flag);
        return forced.matches() ? Stream.of(forced.group(1), forced.group(2)) : Stream.of(flag);
    }

    /** Whether a compiler of the language takes it: each refuses the other's standards. */
    public static boolean suits(String flag, boolean cxx) {
        return flag.startsWith("-std=") ? flag.contains("++") == cxx : !(cxx && flag.equals("-ansi"));
    }

    /** The headers that are read before any other. */
    public List<String> forcedHeaders() {
        return words.stream().flatMap(flag -> parted(flag).skip(1)).toList();
    }

    /** Those that change how a plain number is passed, which is all that JNI functions need. */
    public CompileFlags forScalars() {
        return new CompileFlags(
                words.stream().filter(SCALARS.asMatchPredicate()).toList());
    }

    /** The later of {@code standard} and the C++ standards that they name. */
    public String latestStandard(String standard) {
        return words.stream()
                .filter(flag -> flag.startsWith("-std=") && suits(flag, true))
                .map(flag -> flag.substring("-std=".length()))
                .reduce(standard, (best, other) -> rank(other) >= rank(best) ? other : best);
    }

    private static int rank(String standard) {
        return YEARS.indexOf(standard.substring(standard.lastIndexOf('+') + 1));
    }

    /** Those for C++ that catches exceptions and names their types, without any standard. */
    public CompileFlags forCatchingCode() {
        return new CompileFlags(words.stream()
                .filter(flag -> !flag.matches("-std=.*|-fno-(exceptions|rtti)"))
                .toList());
    }

    CompileFlags knownToClang() {
        return new CompileFlags(
                words.stream().filter(KNOWN_TO_CLANG.asMatchPredicate()).toList());
    }

    /** Fails if they change how every function is called, since the JVM's side would not follow. */
    public CompileFlags requireUsualCalls(String port) {
        for (String flag : words) {
            if (TypeFlag.CALLS.in(List.of(flag)).isPresent()) {
                throw new PortException(ErrorKind.BINDINGS_FAILED, port + " is compiled for another calling convention")
                        .evidence("its flags have " + flag)
                        .hint("use a build of the library that has the platform's own");
            }
        }
        return this;
    }

    /** The arguments for a compiler. MSVC has a counterpart for only some. */
    List<String> arguments(boolean msvc, boolean cxx) {
        return words.stream()
                .filter(flag -> suits(flag, cxx) && !INSTRUMENTS.matcher(flag).matches())
                .flatMap(flag -> msvc ? forMsvc(flag) : parted(flag))
                .toList();
    }

    private static Stream<String> forMsvc(String flag) {
        if (flag.startsWith("-U")) {
            return Stream.of("/" + flag.substring(1));
        }
        if (flag.startsWith("-fpack-struct")) {
            return Stream.of("/Zp" + flag.replaceFirst("-fpack-struct=?", ""));
        }
        return flag.equals("-funsigned-char")
                ? Stream.of("/J")
                : parted(flag).skip(1).map(header -> "/FI" + header);
    }
}
