package dev.nativeports.it.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What {@code report.json} says of the choices and of the failure. */
final class ReportDigest {
    private ReportDigest() {}

    /** An error's message is spelt out only where it is not the one that ends {@code log}. */
    static String of(JsonNode report, String log) {
        List<String> lines = new ArrayList<>();
        for (JsonNode port : report.path("ports")) {
            lines.add(port.path("name").asText() + ": " + port.path("origin").asText("no origin") + " "
                    + port.path("foundVersion").asText(port.path("reason").asText()));
            port.path("rejected")
                    .forEach(rejected ->
                            lines.add("  rejected " + rejected.path("path").asText() + ": "
                                    + rejected.path("reason").asText().replace("\n", "\n  ")));
        }
        if (report.has("error")) {
            String message = report.at("/error/message").asText();
            boolean logged = log.endsWith(
                    text(message.lines().map(line -> "[ERROR] " + line).toList()));
            lines.add("error.kind: " + report.at("/error/kind").asText());
            lines.add("error.message: " + (logged ? "[AS LOGGED]" : message));
        }
        return text(lines);
    }

    private static String text(List<String> lines) {
        return lines.stream().map(line -> line.stripTrailing() + "\n").collect(Collectors.joining());
    }
}
