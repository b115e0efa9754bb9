package driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How one C++ library fared.
 *
 * @param fault empty if its program ran and found the right results
 * @param seconds of the cold bind, as is {@code megabytes}
 */
record CppOutcome(String fault, long seconds, long megabytes, CppCensus census) {
    static final String HEADING = """
            | Library | Request | Settings | Ran | Bind, s | Peak, MB | Functions bound | Exports imported |
            |---|---|---|---|--:|--:|--:|--:|""";

    static Optional<CppOutcome> read(Path folder) throws IOException {
        if (!Files.exists(folder.resolve(Outcome.FILE))) {
            return Optional.empty();
        }
        List<String> lines = Files.readAllLines(folder.resolve(Outcome.FILE));
        int[] numbers = Stream.of(lines.get(1).split(" ", -1))
                .mapToInt(Integer::parseInt)
                .toArray();
        return Optional.of(new CppOutcome(
                lines.get(0), numbers[0], numbers[1], new CppCensus(numbers[2], numbers[3], numbers[4], numbers[5])));
    }

    void write(Path folder) throws IOException {
        String numbers = seconds + " " + megabytes + " " + census.bound() + " " + census.declared() + " "
                + census.imported() + " " + census.exported();
        Files.write(folder.resolve(Outcome.FILE), List.of(fault, numbers));
    }

    CppOutcome with(String newFault) {
        return new CppOutcome(newFault, seconds, megabytes, census);
    }

    boolean passed() {
        return fault.isEmpty();
    }

    boolean built() {
        return !census.equals(CppCensus.NONE);
    }

    String row(CppLibrary library) {
        List<String> cells = List.of(
                library.name(),
                code(library.packages()),
                code(library.settings()),
                passed() ? "yes" : "no",
                built() ? "" + seconds : "",
                built() ? "" + megabytes : "",
                share(census.bound(), census.declared()),
                share(census.imported(), census.exported()));
        return "| " + String.join(" | ", cells) + " |";
    }

    private static String code(List<String> words) {
        return words.isEmpty() ? "" : "`" + String.join("`, `", words) + "`";
    }

    static String share(int part, int all) {
        return all == 0 ? "" : String.format(Locale.ROOT, "%,d of %,d (%.1f%%)", part, all, 100.0 * part / all);
    }
}
