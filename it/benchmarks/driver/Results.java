package driver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The measurements, and the table that holds them against the targets. An absent figure is NaN. */
final class Results {
    private final Map<String, List<Double>> samples = new HashMap<>();
    private final List<String> lines = new ArrayList<>();

    void add(String kind, String project, double value) {
        samples.computeIfAbsent(kind + " " + project, key -> new ArrayList<>()).add(value);
        System.err.printf(Locale.ROOT, "%-18s %-14s %8.2f%n", kind, project, value);
    }

    String markdown(Options options) {
        lines.add("| Case | Library | Floor | Plain JavaCPP | nativeports | Ratio | Target | Met |");
        lines.add("|---|---|--:|--:|--:|--:|---|---|");
        if (options.cases().contains("targets")) {
            targets();
        }
        List<String> libraries = options.cases().equals(List.of("targets")) ? List.of() : options.libraries();
        if (options.cases().contains("unchanged")) {
            libraries.forEach(
                    library -> againstFloor("Nothing changed, s", "unchanged", "unchanged", "ours/" + library, 1.15));
        }
        if (options.cases().contains("warm")) {
            libraries.forEach(library -> againstFloor("`target/` deleted, s", "warm", "cold", "ours/" + library, 1.2));
        }
        if (options.cases().contains("restore")) {
            libraries.forEach(
                    library -> againstFloor("From a binary cache, s", "restore", "cold", "ours/" + library, 2));
        }
        if (options.cases().contains("cold")) {
            double product = 1;
            for (String library : libraries) {
                product *= againstPlain("Cache empty, s", "cold", library, 0.7);
            }
            double mean = Math.pow(product, 1.0 / libraries.size());
            row("Cache empty", "geometric mean", List.of("", "", "", figure(mean)), "0.35 x plain", mean / 0.35);
        }
        if (options.cases().contains("limits")) {
            libraries.forEach(library -> limits(library, options.cases()));
        }
        if (options.cases().contains("call")) {
            libraries.forEach(library -> againstPlain("One call, ns", "call", library, 1.05));
        }
        for (String library : libraries) {
            double ours = peak("ours/" + library);
            row(
                    "Peak memory, MB",
                    library,
                    List.of(figure(peak("floor")), figure(peak("plain/" + library)), figure(ours), ""),
                    "1024 MB",
                    ours / 1024);
        }
        lines.add("");
        lines.add(String.format(
                Locale.ROOT,
                "Medians of %d runs (builds with plain JavaCPP: %d); memory is the highest of all builds. %d processors, %s, Java %s.",
                options.runs(),
                options.plainRuns(),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.arch"),
                System.getProperty("java.version")));
        return String.join("\n", lines);
    }

    private void targets() {
        String example = Workspace.EXAMPLE;
        row(
                "Five targets, cache empty, s",
                example,
                List.of("", "", figure(median("first", example)), ""),
                "",
                Double.NaN);
        row(
                "Five targets, only bindings to make, s",
                example,
                List.of("", "", figure(median("bind", example)), ""),
                "",
                Double.NaN);
        againstFloor("Five targets, `target/` deleted, s", "warm", "", example, 1.5);
        againstFloor("Five targets, nothing changed, s", "unchanged", "", example, 1.5);
    }

    private void limits(String library, List<String> cases) {
        for (String kind : List.of("unchanged", "warm")) {
            if (cases.contains(kind)) {
                double floor = median(kind, "floor");
                double skipped = median(kind + " skipped", "ours/" + library);
                List<String> figures = List.of(figure(floor), "", figure(skipped), figure(skipped / floor));
                row("Plugin skipped, " + kind + ", s", library, figures, "", Double.NaN);
            }
        }
        if (cases.contains("cold")) {
            List<String> figures = List.of(
                    "",
                    figure(median("cold cores", "plain/" + library)),
                    figure(median("cold cores", "ours/" + library)),
                    "");
            row("Cache empty, busy cores", library, figures, "", Double.NaN);
        }
    }

    private void againstFloor(String title, String kind, String plainKind, String project, double limit) {
        String library = project.replaceFirst(".*/", "");
        double floor = median(kind, "floor");
        double ours = median(kind, project);
        row(
                title,
                library,
                List.of(
                        figure(floor),
                        figure(median(plainKind, "plain/" + library)),
                        figure(ours),
                        figure(ours / floor)),
                limit + " x floor",
                ours / floor / limit);
    }

    private double againstPlain(String title, String kind, String library, double limit) {
        double plain = median(kind, "plain/" + library);
        double ours = median(kind, "ours/" + library);
        row(
                title,
                library,
                List.of("", figure(plain), figure(ours), figure(ours / plain)),
                limit + " x plain",
                ours / plain / limit);
        return ours / plain;
    }

    /** {@code share} is the figure over its limit. */
    private void row(String title, String library, List<String> figures, String target, double share) {
        lines.add("| "
                + String.join(
                        " | ",
                        title,
                        library.equals("nccl") ? "cuda + nccl" : library,
                        String.join(" | ", figures),
                        target.isEmpty() ? "" : "at most " + target,
                        Double.isNaN(share) ? "" : share <= 1 ? "yes" : "**no**")
                + " |");
    }

    private double median(String kind, String project) {
        List<Double> sorted = samples.getOrDefault(kind + " " + project, List.of(Double.NaN)).stream()
                .sorted()
                .toList();
        return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
    }

    private double peak(String project) {
        return Collections.max(samples.getOrDefault("memory " + project, List.of(Double.NaN)));
    }

    private static String figure(double value) {
        return Double.isNaN(value) ? "" : String.format(Locale.ROOT, value < 100 ? "%.2f" : "%.0f", value);
    }
}
