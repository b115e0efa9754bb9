package dev.nativeports.source;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.process.Machine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the machine's own files say about its Linux distribution. */
public record Distribution(Machine machine) {
    /** Such as {@code debian}. */
    public String id() {
        return release("ID").orElse("unknown");
    }

    /** Such as {@code debian-12}. */
    public String name() {
        return id() + "-"
                + release("VERSION_ID").or(() -> release("VERSION_CODENAME")).orElse("unknown");
    }

    private Optional<String> release(String key) {
        Matcher line = Pattern.compile("(?m)^" + key + "=[\"']?([\\w.-]+)").matcher(read("/etc/os-release"));
        return line.find() ? Optional.of(line.group(1)) : Optional.empty();
    }

    private String read(String absolute) {
        Path file = machine.systemPath(absolute);
        try {
            return machine.isFile(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "";
        } catch (IOException e) {
            throw PortException.io("read " + file, e);
        }
    }
}
