package dev.nativeports.toolchain;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The families of flags that change what a declaration means. Of one family, the last on a command line counts. */
public enum TypeFlag {
    ENUMS("-f(no-)?short-enums", true, "enum"),
    PACKING("-f(no-)?pack-struct(=\\d+)?|[-/]Zp\\d*", true, "struct union class"),
    WIDE_CHARACTERS("-f(no-)?short-wchar", true, "wchar_t"),
    LONG_DOUBLE("-mlong-double-\\d+|-m(96|128)bit-long-double", true, "double"),
    ALIGNED_DOUBLE("-m(no-)?align-double", true, "struct union class"),
    BYTE_ORDER("-fsso-struct=.*", true, "struct union"),
    /** Which of these two is the default differs, so one that is given may change nothing. */
    BITFIELD_LAYOUT("-m(no-)?ms-bitfields", false, "struct union class"),
    CHARACTERS("-f(no-)?(un)?signed-char|[-/]J", false, "char"),
    BITFIELD_SIGN("-f(no-)?(un)?signed-bitfields", false, "struct union class"),
    UNNAMED_MEMBERS("-f(no-)?(ms|plan9)-extensions", false, "struct union"),
    STRUCT_RESULTS("-f(pcc|reg)-struct-return", false, "struct union"),
    CALLS("-mabi=(ms|sysv)|-mregparm=.*|-mrtd", false, "void int char long float double");

    private final Pattern flags;
    private final boolean changesSizes;
    private final String words;

    TypeFlag(String flags, boolean changesSizes, String words) {
        this.flags = Pattern.compile(flags);
        this.changesSizes = changesSizes;
        this.words = words;
    }

    public static boolean isOne(String flag) {
        return Stream.of(values()).anyMatch(family -> family.flags.matcher(flag).matches());
    }

    /** The one that counts among a compiler's arguments, as GCC spells it. */
    public Optional<String> in(List<String> arguments) {
        return arguments.stream()
                .filter(flags.asMatchPredicate())
                .reduce((earlier, later) -> later)
                .map(flag -> flag.replaceFirst("^[-/]J$", "-funsigned-char")
                        .replaceFirst("^[-/]Zp$", "-fpack-struct=1")
                        .replaceFirst("^[-/]Zp", "-fpack-struct="))
                .filter(flag -> !changesSizes || !flag.matches("-[fm]no-.*"));
    }

    /** Whether code with it and code without it cannot share the types that it concerns. */
    public boolean changesSizes() {
        return changesSizes;
    }

    /** A header that has none of these words is the same with it. */
    public Set<String> words() {
        return Set.of(words.split(" ", -1));
    }
}
