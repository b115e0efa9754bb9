package dev.nativeports.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A paragraph of a Debian control file. Only the first line of a field is kept. */
public record Stanza(Map<String, String> fields) {
    public static List<Stanza> parse(String text) {
        List<Stanza> stanzas = new ArrayList<>();
        for (String paragraph : text.split("\n\n", -1)) {
            Map<String, String> fields = new HashMap<>();
            paragraph
                    .lines()
                    .filter(line -> line.indexOf(':') > 0 && !Character.isWhitespace(line.charAt(0)))
                    .map(line -> line.split(":", 2))
                    .forEach(field -> fields.put(field[0], field[1].strip()));
            if (fields.containsKey("Package")) {
                stanzas.add(new Stanza(fields));
            }
        }
        return stanzas;
    }

    public String get(String field) {
        return fields.getOrDefault(field, "");
    }

    public String name() {
        return get("Package");
    }

    /** The name of the source package that it was built from. */
    public String source() {
        return names("Source").stream().findFirst().orElse(name());
    }

    /** The packages that a field such as Depends names, alternatives too. */
    public List<String> names(String field) {
        return Arrays.stream(get(field).split("[,|]", -1))
                .map(relation -> relation.strip().split("[\\s(:]", 2)[0])
                .filter(name -> !name.isEmpty())
                .toList();
    }
}
