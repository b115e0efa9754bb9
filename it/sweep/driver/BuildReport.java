package driver;

import java.util.List;
import java.util.regex.Pattern;

/** The few fields that the sweep needs of a {@code report.json}, in which the requested port comes last. */
record BuildReport(String json) {
    String last(String key) {
        return Pattern.compile("\"" + key + "\": *\"([^\"]*)\"")
                .matcher(json)
                .results()
                .map(found -> found.group(1))
                .reduce((first, second) -> second)
                .orElse("");
    }

    /** Every text or number under that key, in order. Escapes stay as they are. */
    List<String> values(String key) {
        return Pattern.compile("\"" + key + "\": *(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|(\\d+))")
                .matcher(json)
                .results()
                .map(found -> found.group(1) == null ? found.group(2) : found.group(1))
                .toList();
    }

    /** The items of that list, of every port. */
    List<String> all(String key) {
        return Pattern.compile("\"" + key + "\": *\\[([^]]*)]")
                .matcher(json)
                .results()
                .flatMap(list ->
                        Pattern.compile("\"([^\"]*)\"").matcher(list.group(1)).results())
                .map(item -> item.group(1))
                .toList();
    }
}
