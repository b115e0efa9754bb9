package dev.nativeports.probe;

import dev.nativeports.format.ShellWords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pkg-config file. What it says is a hint: the files decide.
 *
 * @param fields by lower-case name, with variables expanded
 */
record PcFile(Path path, Map<String, String> fields) {
    private static final Pattern LINE = Pattern.compile("([A-Za-z0-9_.]++)\\s*+([:=])(.*)");
    private static final Pattern REFERENCE = Pattern.compile("[$][{]([A-Za-z0-9_.]*+)[}]");
    private static final Pattern CONSTRAINT = Pattern.compile("[<>=!]++\\s*+[^\\s,]*+");
    private static final Pattern SPECIAL = Pattern.compile("[\\s\"'\\\\]");
    private static final List<String> WITH_ARGUMENT = List.of(
            "-I", "-L", "-l", "-D", "-U", "-isystem", "-idirafter", "-iquote", "-include", "-imacros", "-mllvm");
    private static final int LONGEST_VALUE = 1 << 16;

    static PcFile parse(Path path, String text) {
        Map<String, String> variables = new HashMap<>();
        variables.put("pcfiledir", escaped(WatchedFiles.parent(path).toString()));
        Map<String, String> fields = new HashMap<>();
        for (String line : text.replace("\r", "").replace("\\\n", "").split("\n", -1)) {
            Matcher parts = LINE.matcher(uncommented(line).strip());
            if (parts.matches()) {
                String value = expand(parts.group(3).strip(), variables);
                if (parts.group(2).equals("=")) {
                    // Installers write a prefix with spaces as it is, and mean one path.
                    boolean bare = value.startsWith("/") && !value.contains("\\") && !value.contains(" -");
                    variables.put(parts.group(1), bare ? escaped(value) : value);
                } else {
                    fields.put(parts.group(1).toLowerCase(Locale.ROOT), value);
                }
            }
        }
        return new PcFile(path, fields);
    }

    Optional<String> version() {
        return Optional.ofNullable(fields.get("version")).filter(version -> !version.isEmpty());
    }

    /** The packages in {@code requires} or {@code requires.private}. */
    List<String> packages(String field) {
        return ShellWords.split(CONSTRAINT
                .matcher(fields.getOrDefault(field, ""))
                .replaceAll(" ")
                .replace(',', ' '));
    }

    /** A field's flags, each joined to its argument. */
    List<String> flags(String field) {
        List<String> flags = new ArrayList<>();
        String pending = "";
        for (String word : ShellWords.split(fields.getOrDefault(field, ""))) {
            if (pending.isEmpty() && WITH_ARGUMENT.contains(word)) {
                pending = word;
            } else {
                flags.add((pending + word)
                        .replaceFirst("^-(isystem|idirafter|iquote)", "-I")
                        .replaceFirst("^-(-include|-imacros)=", "$1"));
                pending = "";
            }
        }
        return flags;
    }

    /** The arguments of one option, such as {@code -l}, in a field. */
    List<String> values(String field, String option) {
        return flags(field).stream()
                .filter(flag -> flag.startsWith(option))
                .map(flag -> flag.substring(option.length()))
                .toList();
    }

    List<Path> folders(String field, String option) {
        return values(field, option).stream()
                .flatMap(folder -> WatchedFiles.path(WatchedFiles.parent(path), folder).stream())
                .toList();
    }

    private static String escaped(String text) {
        return SPECIAL.matcher(text).replaceAll("\\\\$0");
    }

    private static String uncommented(String line) {
        int at = line.indexOf('#');
        while (at > 0 && line.charAt(at - 1) == '\\') {
            at = line.indexOf('#', at + 1);
        }
        return at < 0 ? line : line.substring(0, at);
    }

    private static String expand(String text, Map<String, String> variables) {
        StringBuilder result = new StringBuilder();
        Matcher reference = REFERENCE.matcher(text);
        while (reference.find()) {
            reference.appendReplacement(
                    result, Matcher.quoteReplacement(variables.getOrDefault(reference.group(1), "")));
            if (result.length() > LONGEST_VALUE) {
                return "";
            }
        }
        return reference.appendTail(result).toString();
    }
}
