package dev.nativeports.format.debian;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One paragraph of a Debian control file. A value's further lines are kept without their leading space. */
public record Paragraph(Map<String, String> fields) {
    public static final Paragraph EMPTY = new Paragraph(Map.of());

    private static final Pattern FIELD = Pattern.compile("([A-Za-z][A-Za-z0-9_-]*+):(.*)", Pattern.DOTALL);
    private static final Pattern WORD_START = Pattern.compile("(^|-)[a-z]");

    /** Reads a file that our user wrote, and refuses a line that is no new field. */
    public static List<Paragraph> parse(String source, String text) {
        return read(text, (line, number) -> {
            String fault = FIELD.matcher(line).matches() ? " repeats a field" : " is not a field";
            throw new PortException(ErrorKind.INVALID_MANIFEST, source + ":" + number + fault)
                    .evidence(line)
                    .hint("write 'Name: value', indent a value's further lines, and part packages by an empty line");
        });
    }

    /** Reads what others wrote, and passes over a line that is no new field. */
    public static List<Paragraph> parseLeniently(String text) {
        return read(text, (line, number) -> {});
    }

    private static List<Paragraph> read(String text, BiConsumer<String, Integer> strayLine) {
        List<Paragraph> paragraphs = new ArrayList<>();
        Map<String, String> fields = new LinkedHashMap<>();
        String last = null;
        int number = 0;
        for (String line : (text + "\n").split("\n", -1)) {
            number++;
            Matcher field = FIELD.matcher(line);
            if (line.isBlank()) {
                if (!fields.isEmpty()) {
                    paragraphs.add(new Paragraph(fields));
                }
                fields = new LinkedHashMap<>();
                last = null;
            } else if (last != null && Character.isWhitespace(line.charAt(0))) {
                fields.merge(last, "\n" + (line.strip().equals(".") ? "" : line.substring(1)), String::concat);
            } else if (field.matches() && !fields.containsKey(canonical(field.group(1)))) {
                last = canonical(field.group(1));
                fields.put(last, field.group(2).strip());
            } else if (!line.startsWith("#")) {
                strayLine.accept(line, number);
                last = null;
            }
        }
        return paragraphs;
    }

    /** A field's value, which is empty when the field is absent. */
    public String get(String name) {
        return fields.getOrDefault(canonical(name), "");
    }

    /** The packages that a field such as Depends names, alternatives too. */
    public List<String> packages(String field) {
        return Stream.of(get(field).split("[,|]", -1))
                .map(relation -> relation.strip().split("[\\s(:]", 2)[0])
                .filter(name -> !name.isEmpty())
                .toList();
    }

    public Paragraph with(String name, String value) {
        return with(new Paragraph(Map.of(name, value)));
    }

    public Paragraph with(Paragraph overrides) {
        Map<String, String> more = new LinkedHashMap<>(fields);
        more.putAll(overrides.fields);
        return new Paragraph(more);
    }

    /** The text, with the description last and no empty field. */
    public String text() {
        StringBuilder text = new StringBuilder();
        fields.forEach((name, value) -> {
            if (!name.equals("Description") && !value.isBlank()) {
                text.append(name + ": " + value.strip().replaceAll("\\s+", " ") + "\n");
            }
        });
        return get("Description")
                .strip()
                .lines()
                .map(line -> line.isBlank() ? "." : line.stripTrailing())
                .collect(Collectors.joining("\n ", text + "Description: ", "\n"));
    }

    /** Field names ignore case. */
    private static String canonical(String name) {
        return WORD_START
                .matcher(name.toLowerCase(Locale.ROOT))
                .replaceAll(start -> start.group().toUpperCase(Locale.ROOT));
    }
}
