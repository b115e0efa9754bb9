package dev.nativeports.api;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A request or a registry as a build file gives it: the items of each field that is there. A field that is no list has one. */
public record Fields(Map<String, List<String>> values) {
    public static final List<String> OF_PORT = List.of(
            "name",
            "minimum",
            "below",
            "version",
            "features",
            "optional",
            "sources",
            "linkage",
            "root",
            "from",
            "headers",
            "definitions",
            "macros",
            "skip",
            "cpp",
            "templates",
            "libraries",
            "dependencies",
            "packages",
            "portfile");
    public static final List<String> OF_REGISTRY =
            List.of("kind", "path", "repository", "reference", "baseline", "coordinates", "packages", "trustedKeys");

    private static final Set<String> LISTS = Set.of(
            "features",
            "sources",
            "headers",
            "definitions",
            "macros",
            "skip",
            "templates",
            "libraries",
            "dependencies",
            "packages",
            "trustedKeys");
    private static final Pattern ITEM =
            Pattern.compile("(?:\"[^\"]*+\"|[(](?:[^()]|[(][^()]*+[)])*+[)]|[{][^{}]*+[}]|[^,])++");

    /** The signs in such a name are no brackets. */
    private static final Pattern OPERATOR = Pattern.compile("\\boperator\\s*+(<=>|->|<<?|>>?)");

    public static boolean isList(String field) {
        return LISTS.contains(field);
    }

    /** The items of a list that is written with commas. A comma in brackets, quotes or an OpenPGP key parts nothing. */
    public static List<String> items(String text) {
        return Options.words(
                text.contains("-----BEGIN ")
                        ? List.of(text)
                        : ITEM.matcher(text).results().map(MatchResult::group).toList());
    }

    /** Reads requests in one line: short forms, or one with further fields, as in {@code zstd;headers=zdict.h;linkage=static}. */
    public static PortRequest parseRequest(String text) {
        int end = text.indexOf(';');
        if (end < 0) {
            return new PortRequest.ShortForm(text);
        }
        String first = text.substring(0, end).strip();
        return parse((first.contains(":") ? "from=" : "name=") + first + text.substring(end), text, OF_PORT)
                .request();
    }

    /** Reads a registry in one line, such as {@code kind=git;repository=URL;baseline=COMMIT}. */
    public static RegistrySetting parseRegistry(String text) {
        return parse(text, text, OF_REGISTRY).registry();
    }

    private static Fields parse(String line, String written, List<String> known) {
        Map<String, List<String>> values = new HashMap<>();
        for (String part : Options.words(List.of(line.split(";", -1)))) {
            String[] pair = part.split("=", 2);
            String field = Names.camel(pair[0].strip());
            if (!known.contains(field) || pair.length == 1) {
                throw new PortException(
                                ErrorKind.INVALID_REQUEST,
                                "'" + part + "' in '" + written + "' is not FIELD=VALUE with a known field")
                        .hint(Nearest.to(field, known)
                                .map(near -> "did you mean " + near + "=VALUE?")
                                .orElse("the fields are " + String.join(", ", known)));
            }
            if (values.put(field, isList(field) ? items(pair[1]) : List.of(pair[1])) != null) {
                throw new PortException(ErrorKind.INVALID_REQUEST, "'" + written + "' gives " + field + " twice")
                        .hint("keep one");
            }
        }
        return new Fields(values);
    }

    public PortRequest request() {
        return new PortRequest.LongForm(
                text("name"),
                text("from"),
                text("minimum"),
                text("below"),
                text("version"),
                list("features"),
                text("optional"),
                list("sources"),
                text("linkage"),
                text("root"),
                text("portfile"),
                list("dependencies"),
                list("packages"),
                list("headers"),
                list("definitions"),
                list("macros"),
                rejoined(list("skip")),
                text("cpp"),
                rejoined(list("templates")),
                list("libraries"));
    }

    public RegistrySetting registry() {
        // The field demands a key, so one that a missing variable leaves empty must not pass for none.
        if (values.containsKey("trustedKeys") && list("trustedKeys").isEmpty()) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            Message.of(Hint.field("trustedKeys"), " in ", Hint.Term.BUILD_FILE, " is empty"))
                    .hint("name a file with the public key, or remove the field");
        }
        return new RegistrySetting(
                text("kind"),
                text("path"),
                text("repository"),
                text("reference"),
                text("baseline"),
                text("coordinates"),
                list("packages"),
                list("trustedKeys"));
    }

    /**
     * Puts together again what {@link #items} split between a template's arguments. Elsewhere a {@code <} is a bound. One that is
     * never closed, as in the pattern {@code Box<*}, joins nothing.
     */
    private static List<String> rejoined(List<String> pieces) {
        List<String> items = new ArrayList<>();
        for (int start = 0; start < pieces.size(); ) {
            int end = start + 1;
            int open = opened(pieces.get(start));
            while (open > 0 && end < pieces.size()) {
                open += opened(pieces.get(end++));
            }
            end = open > 0 ? start + 1 : end;
            items.add(String.join(", ", pieces.subList(start, end)));
            start = end;
        }
        return items;
    }

    /** How many more angle brackets it opens than it closes. */
    private static int opened(String piece) {
        return OPERATOR.matcher(piece)
                .replaceAll("")
                .chars()
                .map(sign -> sign == '<' ? 1 : sign == '>' ? -1 : 0)
                .sum();
    }

    private @Nullable String text(String field) {
        return list(field).stream().findFirst().orElse(null);
    }

    private List<String> list(String field) {
        return Options.words(values.getOrDefault(field, List.of()));
    }
}
