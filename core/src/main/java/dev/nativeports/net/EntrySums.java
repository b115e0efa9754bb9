package dev.nativeports.net;

import dev.nativeports.store.Hashes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What is signed for an entry of the binary cache: the hash and name of each of its files, as {@code sha256sum} lists
 * them. The names hold the bucket, the port and the key, so the signature fits no other entry.
 */
record EntrySums(List<String> lines) {

    /** @param files by their coordinates */
    static Path write(Map<String, Path> files, Path list) throws IOException {
        StringBuilder text = new StringBuilder();
        files.forEach((coordinates, file) -> text.append(Hashes.sha256(file) + ending(coordinates) + "\n"));
        return Files.writeString(list, text);
    }

    static EntrySums read(Path list) throws IOException {
        return new EntrySums(Files.readAllLines(list, StandardCharsets.ISO_8859_1));
    }

    /** How a download differs from what was signed. The file is missing if the repository has none. */
    Optional<String> difference(String coordinates, Path file) {
        String ending = ending(coordinates);
        if (!Files.exists(file)) {
            return lines.stream().anyMatch(line -> line.endsWith(ending))
                    ? Optional.of(ending.strip() + " is missing")
                    : Optional.empty();
        }
        return lines.contains(Hashes.sha256(file) + ending)
                ? Optional.empty()
                : Optional.of(ending.strip() + " is not the file that was signed");
    }

    private static String ending(String coordinates) {
        return "  " + Coordinates.parse(coordinates).fileName();
    }
}
