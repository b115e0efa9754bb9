package dev.nativeports.format.json;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.FilePosition;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** Collects all errors in some files, where a reader would stop at the first. */
public final class Findings {
    private static final FilePosition NOWHERE = new FilePosition("", 0);

    private final List<PortException> found = new ArrayList<>();

    public PortException add(PortException finding) {
        found.add(finding);
        return finding;
    }

    public PortException at(JsonValue value, String problem) {
        return add(value.error(problem));
    }

    public PortException in(String file, String problem) {
        return add(new PortException(ErrorKind.INVALID_MANIFEST, file + ": " + problem));
    }

    public PortException in(String file, int line, String problem) {
        return in(file + ":" + line, problem).at(new FilePosition(file, line));
    }

    /** Runs a check that throws, and tells whether it passed. */
    public boolean passes(Runnable check) {
        try {
            check.run();
            return true;
        } catch (PortException e) {
            add(e);
            return false;
        }
    }

    /** Reports a word that is not among those known. {@code what} completes "is not …". */
    public void requireAmong(JsonValue place, String word, Collection<String> known, String what) {
        if (!known.contains(word)) {
            String all = known.isEmpty() ? "there are none" : "there are: " + String.join(", ", new TreeSet<>(known));
            at(place, JsonValue.quote(word) + " is not " + what)
                    .hint(JsonValue.didYouMean(word, known).orElse(all));
        }
    }

    /** For a reader that uses a check of {@code lint}'s. */
    public void throwFirst() {
        if (!found.isEmpty()) {
            throw found.get(0);
        }
    }

    /** Those about lines of these files. */
    public List<PortException> about(List<String> files) {
        return found.stream()
                .filter(finding ->
                        files.contains(finding.position().orElse(NOWHERE).file()))
                .toList();
    }

    /** By file and line, each once. */
    public List<Message> messages() {
        return found.stream()
                .sorted(Comparator.comparing(
                        finding -> finding.position().orElse(NOWHERE),
                        Comparator.comparing(FilePosition::file).thenComparingInt(FilePosition::line)))
                .map(PortException::message)
                .distinct()
                .toList();
    }
}
