package dev.nativeports.api;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The native libraries in a jar, as lines for people and as a JSON document. */
public record Inspection(List<String> lines, String json) {
    /** Logs the lines, and writes the document into a build's directory. */
    public void deliver(Path buildDirectory, Log log) {
        lines.forEach(log::info);
        Path file = buildDirectory.resolve("nativeports-inspect.json");
        try {
            Files.createDirectories(buildDirectory);
            Files.writeString(file, json);
        } catch (IOException e) {
            throw PortException.io("write " + file, e).hint("or pass ", Hint.option("json"), ", which writes no file");
        }
        log.info("wrote " + file);
    }
}
