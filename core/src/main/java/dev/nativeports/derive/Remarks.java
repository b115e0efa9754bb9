package dev.nativeports.derive;

import java.util.ArrayList;
import java.util.List;

/** What a derivation has to say. It is kept with the port, since a cached port is not derived again. */
record Remarks(List<String> summary, List<String> warnings) {
    Remarks() {
        this(new ArrayList<>(), new ArrayList<>());
    }

    void info(String line) {
        summary.add(line);
    }

    void warn(String line) {
        warnings.add(line);
    }
}
