package driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A line of {@code cpp/libraries.txt}. */
record CppLibrary(String name, List<String> requests) {
    static List<CppLibrary> read(Path list) throws IOException {
        return Files.readAllLines(list).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> List.of(line.strip().split("\\s+", -1)))
                .map(words -> new CppLibrary(words.get(0), words.subList(1, words.size())))
                .toList();
    }

    /** The requests without their settings. */
    List<String> packages() {
        return requests.stream().map(request -> request.split(";", 2)[0]).toList();
    }

    List<String> settings() {
        List<String> settings = new ArrayList<>();
        for (String request : requests) {
            List<String> fields = List.of(request.split(";", -1));
            settings.addAll(fields.subList(1, fields.size()));
        }
        return settings;
    }
}
