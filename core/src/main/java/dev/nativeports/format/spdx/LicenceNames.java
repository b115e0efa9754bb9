package dev.nativeports.format.spdx;

import dev.nativeports.diagnostic.Io;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Knows single licences by their SPDX ids, and by the other names that packagers give them. */
final class LicenceNames {
    static final String PUBLIC_DOMAIN = "LicenseRef-public-domain";

    private static final String LIST = "licences.txt";
    private static final String EXCEPTION = "EXCEPTION";
    private static final Pattern REFERENCE = Pattern.compile("LicenseRef-[A-Za-z0-9.-]+");

    private static final Pattern RESTRICTED = Pattern.compile(
            "proprietary|commercial|commerical|non ?free|eula|end ?user|academic|evaluation|restrict|all rights reserved"
                    + "|software ?license ?agreement|simplified ?software|^issl$|confidential|source ?available");

    private static final Pattern GNU = Pattern.compile(
            "(?<name>\\b[al]?gpl|\\blpgl|\\blglp|general public|gnu public)(?:\\D{0,12}?(?<major>[123])(?: (?<minor>[01])\\b)?)?");

    /** A GNU licence's name with its version and nothing else, such as an exception. */
    private static final Pattern ONLY_GNU = Pattern.compile("(?i)[al]?gpl-?[23]([.][01])?([+]|-or-later|-only)?");

    /** Families whose members all ask the same. The first that matches counts. */
    private static final List<Family> FAMILIES = List.of(
            new Family(
                    "\\b(mpl|epl|cpl|cddl|gfdl|fdl)(v?[0-9]|\\b)|mozilla|eclipse|wxwindows|\\bqwt\\b",
                    LicenceKind.WEAK_COPYLEFT),
            new Family(
                    "bsd|\\b(mit|expat|x11|isc|zlib|libpng|bzip2|pd|cc0|tcl|perl|artistic|boost|ncsa|uiuc|mpich)\\b"
                            + "|apache|public ?domain|permissive|\\bpsf|python|\\bzpl|zope|postgresql|openldap|freetype"
                            + "|unlicense|\\bsgi 2|\\bfoss\\b|osi approved",
                    LicenceKind.PERMISSIVE));

    /** The list's rows, by their ids without punctuation. */
    private static final Map<String, String[]> ROWS = read();

    private LicenceNames() {}

    private record Family(Pattern names, LicenceKind kind) {
        Family(String names, LicenceKind kind) {
            this(Pattern.compile(names), kind);
        }
    }

    static Optional<PackageLicence> find(String name) {
        String words = plain(name);
        return listed(unaliased(name)).or(() -> {
            if (soundsRestricted(name)) {
                return Optional.of(new PackageLicence(name, isReference(name), LicenceKind.NOT_FREE));
            }
            return gnu(name, words)
                    .or(() -> listed(words).map(known -> isReference(name) ? other(name, known.kind()) : known))
                    .or(() -> FAMILIES.stream()
                            .filter(family -> family.names().matcher(words).find())
                            .findFirst()
                            .map(family -> other(name, family.kind())));
        });
    }

    /** The SPDX id for a short name in a Debian copyright file. Unlike {@link #find}, it guesses nothing. */
    static Optional<String> exactId(String name) {
        if (name.equalsIgnoreCase("public-domain") || name.equalsIgnoreCase(PUBLIC_DOMAIN)) {
            return Optional.of(PUBLIC_DOMAIN);
        }
        if (ONLY_GNU.matcher(name).matches()) {
            return gnu(name, plain(name)).filter(PackageLicence::isSpdx).map(PackageLicence::text);
        }
        String usual = unaliased(name);
        return listed(usual)
                .map(PackageLicence::text)
                .filter(id -> id.equalsIgnoreCase(usual) || id.equalsIgnoreCase(usual + ".0"));
    }

    static String gnuId(String family, String major, String minor, boolean orLater) {
        return family + "-" + major + "." + minor + (orLater ? "-or-later" : "-only");
    }

    /** The SPDX id of an exception. */
    static Optional<String> exception(String name) {
        return Optional.ofNullable(ROWS.get(key(name)))
                .filter(row -> row[1].equals(EXCEPTION))
                .map(row -> row[0]);
    }

    static boolean soundsRestricted(String name) {
        return RESTRICTED.matcher(plain(name)).find();
    }

    static boolean isReference(String name) {
        return REFERENCE.matcher(name).matches();
    }

    /** Debian calls the MIT licence after a library that uses it. */
    private static String unaliased(String name) {
        return name.equalsIgnoreCase("Expat") ? "MIT" : name;
    }

    private static PackageLicence other(String name, LicenceKind kind) {
        return new PackageLicence(name, isReference(name), kind);
    }

    private static Optional<PackageLicence> listed(String name) {
        return Optional.ofNullable(ROWS.get(key(name)))
                .or(() -> Optional.ofNullable(ROWS.get(key(name) + "0")))
                .filter(row -> !row[1].equals(EXCEPTION))
                .map(row -> new PackageLicence(
                        row[0] + (name.endsWith("+") ? "+" : ""),
                        true,
                        row[0].startsWith("AGPL") ? LicenceKind.NETWORK_COPYLEFT : LicenceKind.valueOf(row[1])));
    }

    private static Optional<PackageLicence> gnu(String name, String words) {
        Matcher match = GNU.matcher(words);
        if (!match.find()) {
            return Optional.empty();
        }
        String family = words.matches(".*\\b(agpl|affero).*")
                ? "AGPL"
                : match.group("name").startsWith("l") || words.matches(".*\\b(lesser|library) general.*")
                        ? "LGPL"
                        : "GPL";
        String id = gnuId(
                family,
                String.valueOf(match.group("major")),
                Objects.requireNonNullElse(match.group("minor"), "0"),
                name.contains("+") || words.contains("or later"));
        return listed(id)
                .filter(exact -> !isReference(name) && !name.contains("("))
                .or(() -> listed(family + "-3.0-only").map(any -> other(name, any.kind())));
    }

    /** In lower case, with spaces for punctuation, and without the words that say only that it is a licence. */
    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", " ")
                .replaceAll("^licenseref (scancode )?|^the |\\b(licen[cs]e(?! agreement)|version)\\b ?", "")
                .strip();
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    }

    private static Map<String, String[]> read() {
        String text = Io.get("read the list of licences", () -> {
            try (InputStream in = Objects.requireNonNull(LicenceNames.class.getResourceAsStream(LIST), LIST)) {
                return new String(in.readAllBytes(), StandardCharsets.UTF_8);
            }
        });
        Map<String, String[]> rows = new HashMap<>();
        text.lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(" ", 2))
                .forEach(row -> rows.put(key(row[0]), row));
        return rows;
    }
}
