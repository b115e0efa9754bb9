package dev.nativeports.bind.cpp.read;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One line of reader.c's output. A key may come several times. */
record Line(String tag, Map<String, List<String>> values) {
    static Line parse(String text) {
        String[] words = text.split("\t", -1);
        Map<String, List<String>> values = new HashMap<>();
        for (int i = 1; i < words.length; i++) {
            int equals = words[i].indexOf('=');
            values.computeIfAbsent(words[i].substring(0, equals), key -> new ArrayList<>(1))
                    .add(URLDecoder.decode(words[i].substring(equals + 1), StandardCharsets.UTF_8));
        }
        return new Line(words[0], values);
    }

    boolean has(String key) {
        return values.containsKey(key);
    }

    List<String> all(String key) {
        return values.getOrDefault(key, List.of());
    }

    /** Empty if it is not there. */
    String text(String key) {
        return has(key) ? all(key).get(0) : "";
    }

    long number(String key) {
        return Long.parseLong(text(key));
    }
}
