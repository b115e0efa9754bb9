package dev.nativeports.format.scan;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One {@code #define} line.
 *
 * @param parameters in their brackets, or empty
 */
public record Definition(String name, String parameters, String value) {
    private static final Pattern PARTS = Pattern.compile("(?s)(\\w++)([(][^)]*[)])?(.*)");
    private static final Pattern PACKING =
            Pattern.compile("\\b_*(packed|aligned|[aA]lignas|align|pack|vector_size)_*\\b");
    private static final Pattern TYPE =
            Pattern.compile("[\\w\\s*]*\\b(char|short|int|long|float|double|signed|unsigned|\\w+_t)\\b[\\w\\s*]*");
    private static final Pattern DECORATION = Pattern.compile(
            "(?s)(\\s|\\b_*(static|extern|inline|forceinline|const|constexpr|noexcept|restrict)_*\\b|\"C\")*+"
                    + "((__attribute__|__declspec|\\[\\[).*)?");

    public static Optional<Definition> of(Directive directive) {
        Matcher parts = PARTS.matcher(directive.argument());
        return directive.is("define") && parts.matches()
                ? Optional.of(new Definition(
                        parts.group(1),
                        parts.group(2) == null ? "" : parts.group(2),
                        parts.group(3).strip()))
                : Optional.empty();
    }

    /** From the argument of {@code -D}. */
    public static Optional<Definition> ofOption(String argument) {
        return of(new Directive("define", argument.contains("=") ? argument.replaceFirst("=", " ") : argument + " 1"));
    }

    /** The argument of {@code -D}. */
    public String asOption() {
        return name + parameters + "=" + value;
    }

    public boolean isNumber() {
        return value.matches("[(]*-?[0-9].*");
    }

    /** Whether it names a type or says how one is packed, and so matters wherever it is used. */
    public boolean isAboutTypes() {
        return TYPE.matcher(value).matches() || PACKING.matcher(value).find();
    }

    /** Whether it is empty, or only says such things as how a symbol is exported. */
    public boolean onlyDecorates() {
        return !isAboutTypes() && DECORATION.matcher(value).matches();
    }
}
