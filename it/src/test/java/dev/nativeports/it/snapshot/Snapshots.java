package dev.nativeports.it.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.nativeports.it.harness.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** The texts stored in {@code it/snapshots}. {@code -Dnativeports.rewrite} stores the current ones instead. */
final class Snapshots {
    static final Path FOLDER = Checkout.ROOT.resolve("it/snapshots");

    private static final Path CURRENT = Checkout.ROOT.resolve("it/target/snapshots");
    private static final String ADVICE = "if the change is meant, rewrite it with -Dnativeports.rewrite";

    private Snapshots() {}

    /** A test for each text, by name, and one that the subject's folder holds no others. */
    static Stream<DynamicTest> match(String subject, Map<String, String> texts) throws IOException {
        Path folder = FOLDER.resolve(subject);
        Path current = CURRENT.resolve(subject);
        write(current, texts);
        if (Boolean.getBoolean("nativeports.rewrite")) {
            write(folder, texts);
        }
        Stream<DynamicTest> contents = texts.keySet().stream()
                .sorted()
                .map(name -> dynamicTest(
                        name,
                        () -> assertThat(file(current, name))
                                .as(ADVICE)
                                .usingCharset(UTF_8)
                                .hasSameTextualContentAs(file(folder, name), UTF_8)));
        DynamicTest leftovers = dynamicTest(
                "no snapshot is left over",
                () -> assertThat(files(folder))
                        .as(ADVICE)
                        .isNotEmpty()
                        .hasSameElementsAs(texts.keySet().stream()
                                .map(name -> file(folder, name))
                                .toList()));
        return Stream.concat(contents, Stream.of(leftovers));
    }

    static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private static void write(Path folder, Map<String, String> texts) throws IOException {
        for (Path old : files(Files.createDirectories(folder))) {
            Files.delete(old);
        }
        for (Map.Entry<String, String> text : texts.entrySet()) {
            Path file = file(folder, text.getKey());
            Files.createDirectories(file.getParent());
            Files.writeString(file, text.getValue());
        }
    }

    private static Path file(Path folder, String name) {
        return folder.resolve(name + ".txt");
    }
}
