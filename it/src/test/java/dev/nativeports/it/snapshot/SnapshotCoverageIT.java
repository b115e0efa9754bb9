package dev.nativeports.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.PluginGoals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A new goal or kind of error needs a snapshot. */
class SnapshotCoverageIT {
    /** The kinds that have no snapshot, each with the reason. */
    private static final Map<String, String> EXCUSED =
            Map.of("internal", "It stands for a fault in the plugin, so an input that provokes it is a bug to fix.");

    @Test
    void everyGoalIsInASnapshot() throws Exception {
        List<String> shown = new ArrayList<>();
        for (Path file : Snapshots.files(Snapshots.FOLDER)) {
            shown.addAll(matches("(?m)^--- (\\S+)$", Files.readString(file)));
        }

        assertThat(PluginGoals.names()).isNotEmpty().isSubsetOf(shown);
    }

    /** The report's schema leaves the kinds open, so the manual's table is their list. */
    @Test
    void everyKindOfErrorHasASnapshotOrAReason() throws IOException {
        String manual = Files.readString(Checkout.ROOT.resolve("docs/tasks/troubleshooting.md"));
        List<String> kinds = matches("(?m)^\\| ((?:`[a-z-]+`(?:, )?)+) \\|", manual).stream()
                .flatMap(cell -> matches("`([a-z-]+)`", cell).stream())
                .distinct()
                .toList();
        List<String> covered = new ArrayList<>(EXCUSED.keySet());
        Snapshots.files(Snapshots.FOLDER.resolve("errors"))
                .forEach(file -> covered.add(file.getFileName().toString().replace(".txt", "")));

        assertThat(covered).containsExactlyInAnyOrderElementsOf(kinds);
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
