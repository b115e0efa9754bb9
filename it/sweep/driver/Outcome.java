package driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How one package fared. No count includes a function that takes a {@code va_list}.
 *
 * @param fault empty if it was built, loaded and gave the right answer
 * @param declared how many public functions it has
 * @param named how many by the widest count
 */
record Outcome(String fault, int declared, List<String> unbound, int named, List<String> namedUnbound) {
    static final String FILE = "outcome.txt";
    private static final int SHOWN = 4;

    static Outcome failed(String fault) {
        return new Outcome(fault, 0, List.of(), 0, List.of());
    }

    static Outcome of(String fault, Census census, Set<String> bound) {
        List<String> declared = census.declared.stream()
                .filter(name -> !census.vaListTakers.contains(name))
                .toList();
        List<String> named = census.named.stream()
                .filter(name -> !census.vaListTakers.contains(name))
                .toList();
        return new Outcome(fault, declared.size(), missing(declared, bound), named.size(), missing(named, bound));
    }

    /** A name that Java reserves has an underscore in front. */
    private static List<String> missing(List<String> names, Set<String> bound) {
        return names.stream()
                .filter(name -> !bound.contains(name) && !bound.contains("_" + name))
                .toList();
    }

    static Optional<Outcome> read(Path folder) throws IOException {
        if (!Files.exists(folder.resolve(FILE))) {
            return Optional.empty();
        }
        List<String> lines = Files.readAllLines(folder.resolve(FILE));
        return Optional.of(new Outcome(
                lines.get(0),
                Integer.parseInt(lines.get(1)),
                words(lines.get(2)),
                Integer.parseInt(lines.get(3)),
                words(lines.get(4))));
    }

    private static List<String> words(String line) {
        return Stream.of(line.split(" ", -1)).filter(word -> !word.isEmpty()).toList();
    }

    void write(Path folder) throws IOException {
        Files.write(
                folder.resolve(FILE),
                List.of(
                        fault.replace('\n', ' '),
                        "" + declared,
                        String.join(" ", unbound),
                        "" + named,
                        String.join(" ", namedUnbound)));
    }

    boolean passed() {
        return fault.isEmpty();
    }

    String summary() {
        String examples = unbound.isEmpty()
                ? ""
                : ", without " + String.join(", ", unbound.subList(0, Math.min(SHOWN, unbound.size())));
        return passed() ? (declared - unbound.size()) + " of " + declared + examples : "FAILED, " + fault;
    }

    /** The packages that fall short, and the totals. Functions are counted for every package that was built. */
    static String totals(List<Subject> all, Reactor reactor) throws IOException {
        StringBuilder text = new StringBuilder();
        int[] packages = new int[2];
        int[] declared = new int[2];
        int[] named = new int[2];
        for (Subject subject : all) {
            Outcome outcome = read(reactor.folder(subject)).orElse(null);
            if (outcome != null) {
                add(packages, 1, outcome.passed() ? 0 : 1);
                add(declared, outcome.declared, outcome.unbound.size());
                add(named, outcome.named, outcome.namedUnbound.size());
                if (!outcome.passed() || !outcome.unbound.isEmpty() || outcome.declared == 0) {
                    text.append(subject.name() + ": " + outcome.summary() + "\n");
                }
            }
        }
        return text + "\nnot tried: " + (all.size() - packages[0]) + "\n"
                + share("packages built, loaded and called", packages)
                + share("public functions bound", declared)
                + share("exports named in any header, bound", named);
    }

    private static void add(int[] sums, int all, int lost) {
        sums[0] += all;
        sums[1] += all - lost;
    }

    private static String share(String label, int[] sums) {
        return String.format(
                Locale.ROOT, "%s: %d of %d, %.2f%%\n", label, sums[1], sums[0], 100.0 * sums[1] / Math.max(1, sums[0]));
    }
}
