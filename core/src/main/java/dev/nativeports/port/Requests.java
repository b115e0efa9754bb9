package dev.nativeports.port;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.port.manifest.PortNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads requests of the form {@code name[feature,…]>=minimum<below?} or {@code name=version}, where {@code kind:subject} may stand for the name. */
public final class Requests {
    private static final int MAX_LENGTH = 1000;
    private static final Pattern FORM = Pattern.compile(
            "((?:[^\\[\\]<>=?~^:]*+:[^\\[\\]<>=?]*+)|[^\\[\\]<>=?~^]*+)(?:\\[([^\\[\\]]*+)\\])?\\s*+([<>=~^][^?\\[\\]]*+)?([?])?");
    private static final Pattern BOUND = Pattern.compile("([<>=~^]++)([^<>=]*+)");
    private static final Pattern VERSION = Pattern.compile("[0-9][0-9A-Za-z.+#~:_-]*+");
    private static final String EXAMPLE =
            "write name[feature,feature]>=minimum, where all but the name may be left out,"
                    + " and end with ? for an optional port";

    private Requests() {}

    /** Requests with commas between them. A comma inside brackets separates features. */
    public static List<Request> parseList(String text) {
        List<Request> requests = new ArrayList<>();
        int start = 0;
        boolean inBrackets = false;
        for (int i = 0; i <= text.length(); i++) {
            if (i == text.length() || (text.charAt(i) == ',' && !inBrackets)) {
                String item = text.substring(start, i);
                if (!item.isBlank()) {
                    requests.add(parse(item));
                }
                start = i + 1;
            } else if (text.charAt(i) == '[' || text.charAt(i) == ']') {
                inBrackets = text.charAt(i) == '[';
            }
        }
        return requests;
    }

    public static Request parse(String text) {
        return parse(text, null);
    }

    /** {@code derivedName} names the port if it is a derived one. */
    public static Request parse(String text, @Nullable String derivedName) {
        String request = text.strip();
        if (request.length() > MAX_LENGTH) {
            throw invalid(request.substring(0, 40) + "…", "it is longer than " + MAX_LENGTH + " characters")
                    .hint(EXAMPLE);
        }
        Matcher parts = FORM.matcher(request);
        if (!parts.matches()) {
            int stop = parts.lookingAt() ? parts.end() : 0;
            throw invalid(request, "unexpected '" + request.substring(stop) + "' at column " + (stop + 1))
                    .hint(EXAMPLE);
        }

        DerivedFrom from = parts.group(1).contains(":") ? DerivedFrom.parse(parts.group(1)) : null;
        return new Request(
                from == null
                        ? name(parts.group(1), "port", request)
                        : derivedName == null ? from.portName() : derivedName,
                parts.group(2) == null
                        ? List.of()
                        : features(List.of(parts.group(2).split(",", -1)), request),
                range(Objects.requireNonNullElse(parts.group(3), ""), request),
                parts.group(4) != null,
                List.of(),
                null,
                null,
                from,
                BindingAdditions.NONE,
                List.of());
    }

    public static List<String> features(List<String> names, String request) {
        return names.stream()
                .filter(name -> !name.isBlank())
                .map(name -> name(name, "feature", request))
                .distinct()
                .toList();
    }

    private static VersionRange range(String bounds, String request) {
        List<VersionRange> all = new ArrayList<>();
        for (MatchResult bound : BOUND.matcher(bounds).results().toList()) {
            all.add(
                    switch (bound.group(1)) {
                        case ">=" -> range(bound.group(2), null, null, request);
                        case "<" -> range(null, bound.group(2), null, request);
                        case "=", "==" -> range(null, null, bound.group(2), request);
                        default ->
                            throw invalid(request, "'" + bound.group(1) + "' is not an operator")
                                    .hint(
                                            "write >= for a minimum, < for the first version that is too new, or = for the parts that a version begins with");
                    });
        }
        return VersionRange.common(request.split("[\\[<>=]", 2)[0].strip(), all);
    }

    /** Bounds as the user wrote them. */
    public static VersionRange range(
            @Nullable String minimum, @Nullable String below, @Nullable String version, String request) {
        return new VersionRange(
                minimum == null ? null : version(minimum, "the minimum", request),
                below == null ? null : version(below, "the upper bound", request),
                version == null ? null : version(version.strip().replaceFirst("[.][*x]$", ""), "the version", request));
    }

    private static String version(String text, String what, String request) {
        String version = text.strip();
        if (!VERSION.matcher(version).matches()) {
            throw invalid(request, what + " '" + version + "' is not a version")
                    .hint("write numbers with dots, such as 1.26");
        }
        return version;
    }

    /** The constant that a word stands for. {@code what} is "linkage" or the like. */
    public static <E extends Enum<E>> E choice(String text, Class<E> type, String what) {
        List<String> words = Stream.of(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
        return type.getEnumConstants()[choice(text, words, what)];
    }

    /** The position of a word among those known, whatever its case. */
    public static int choice(String text, List<String> known, String what) {
        int index = known.indexOf(text.strip().toLowerCase(Locale.ROOT));
        if (index < 0) {
            PortException failure =
                    new PortException(ErrorKind.INVALID_REQUEST, "'" + text.strip() + "' is not a " + what);
            Nearest.hint(text.strip(), known).ifPresent(failure::hint);
            throw failure.hint("choose from " + String.join(", ", known));
        }
        return index;
    }

    private static String name(String text, String what, String request) {
        String name = text.strip();
        if (PortNames.isWellFormed(name)) {
            return name;
        }
        if (name.isEmpty()) {
            throw invalid(request, "it names no " + what)
                    .hint(request.startsWith("<") ? "write no comma between two bounds, as in name>=1<2" : EXAMPLE);
        }
        PortException failure = invalid(
                request,
                "'" + name + "' is not a " + what + " name: names have lower-case letters, digits and hyphens");
        String mended = name.toLowerCase(Locale.ROOT).replace('_', '-');
        failure.hint(
                PortNames.isWellFormed(mended)
                        ? "did you mean " + mended + "?"
                        : name.matches("(?s).*\\s.*") ? "put commas between " + what + "s" : EXAMPLE);
        if (what.equals("port") && DerivedFrom.Kind.PKGCONFIG.accepts(name)) {
            failure.hint("for the pkg-config module of that name, write ", DerivedFrom.Kind.PKGCONFIG.request(name));
        }
        throw failure;
    }

    private static PortException invalid(String request, String why) {
        return new PortException(ErrorKind.INVALID_REQUEST, "cannot read the request '" + request + "'").evidence(why);
    }
}
