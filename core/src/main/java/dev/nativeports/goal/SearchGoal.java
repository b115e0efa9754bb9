package dev.nativeports.goal;

import dev.nativeports.api.Log;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.lock.ProjectReader;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.registry.Registries;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The {@code search} goal: finds ports by name and description in the project's overlays and registries. */
public final class SearchGoal {

    private final ProjectReader project;
    private final Log log;
    private final List<Match> matches = new ArrayList<>();

    record Match(String name, String version, String description, List<String> features) {}

    public SearchGoal(ProjectReader project, Log log) {
        this.project = project;
        this.log = log;
    }

    /** A line for each port that has every word, those with it in their name first. No word lists all. */
    public List<String> lines(String query) {
        List<String> words = List.of(query.strip().toLowerCase(Locale.ROOT).split("[\\s,]+", -1));
        Registries registries = project.catalog().registries();
        Set<String> names = registries.names();
        List<Manifest> found = new ArrayList<>();
        for (String name : names) {
            try {
                Manifest manifest = registries.current(name);
                if (words.stream().allMatch(text(manifest)::contains)) {
                    found.add(manifest);
                }
            } catch (PortException e) {
                log.warn(log.spell("skipped " + name + ": ", e.summary()));
            }
        }
        if (found.isEmpty()) {
            return List.of("none of the " + names.size() + " ports matches '" + query + "'"
                    + Nearest.aside(query.strip(), names, ""));
        }
        found.sort(Comparator.comparing(
                port -> words.contains(port.name()) ? 0 : words.stream().allMatch(port.name()::contains) ? 1 : 2));
        found.forEach(port -> matches.add(new Match(
                port.name(),
                port.portVersion().toString(),
                port.core().description(),
                port.features().keySet().stream()
                        .filter(name -> !name.equals(Manifest.CORE))
                        .toList())));
        int width = found.stream().mapToInt(port -> port.name().length()).max().orElse(1);
        return found.stream()
                .map(port -> String.format(
                                Locale.ROOT,
                                "%-" + width + "s  %-12s  %s",
                                port.name(),
                                port.portVersion(),
                                port.core().description().lines().findFirst().orElse(""))
                        .strip())
                .toList();
    }

    /** The ports that were listed. */
    List<Match> matches() {
        return matches;
    }

    private static String text(Manifest port) {
        StringBuilder text = new StringBuilder(port.name());
        port.features()
                .forEach((name, feature) ->
                        text.append(' ').append(name.equals(Manifest.CORE) ? feature.description() : name));
        return text.toString().toLowerCase(Locale.ROOT);
    }
}
