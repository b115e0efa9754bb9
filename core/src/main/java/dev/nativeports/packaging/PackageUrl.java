package dev.nativeports.packaging;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes package URLs. */
final class PackageUrl {
    private PackageUrl() {}

    /** An empty namespace, version or qualifier is left out. */
    static String of(String type, String namespace, String name, String version, Map<String, String> qualifiers) {
        String query = new TreeMap<>(qualifiers)
                .entrySet().stream()
                        .filter(qualifier -> !qualifier.getValue().isEmpty())
                        .map(qualifier -> qualifier.getKey() + "=" + encode(qualifier.getValue()))
                        .collect(Collectors.joining("&"));
        return "pkg:" + type + "/" + (namespace.isEmpty() ? "" : encode(namespace) + "/") + encode(name)
                + (version.isEmpty() ? "" : "@" + encode(version)) + (query.isEmpty() ? "" : "?" + query);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~")
                .replace("%3A", ":");
    }
}
