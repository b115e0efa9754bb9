package dev.nativeports.lock;

import dev.nativeports.lock.LockFile.LockedPort;
import dev.nativeports.lock.LockFile.LockedRegistry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The differences between two lock files, a line each. */
public final class LockChanges {
    private final List<String> lines = new ArrayList<>();

    private LockChanges() {}

    public static List<String> between(LockFile before, LockFile after) {
        LockChanges changes = new LockChanges();
        changes.sets("request ", before.requests(), after.requests());
        changes.sets("platform ", before.platforms(), after.platforms());
        changes.registries(before, after);
        Map<String, List<LockedPort>> old = byName(before);
        Map<String, List<LockedPort>> now = byName(after);
        Set<String> names = new TreeSet<>(old.keySet());
        names.addAll(now.keySet());
        names.forEach(name -> changes.port(name, old.getOrDefault(name, List.of()), now.getOrDefault(name, List.of())));
        changes.libraries(before, after);
        return changes.lines;
    }

    private void registries(LockFile before, LockFile after) {
        sets(
                "registry ",
                before.registries().stream().map(LockedRegistry::id).toList(),
                after.registries().stream().map(LockedRegistry::id).toList());
        for (LockedRegistry old : before.registries()) {
            for (LockedRegistry now : after.registries()) {
                if (old.id().equals(now.id())) {
                    value("registry " + old.id() + ": revision", old.revision(), now.revision());
                }
            }
        }
    }

    private void libraries(LockFile before, LockFile after) {
        Map<String, LockFile.LockedLibrary> old = new TreeMap<>();
        before.pinnedLibraries().forEach(library -> old.put(library.key(), library));
        for (LockFile.LockedLibrary now : after.pinnedLibraries()) {
            LockFile.LockedLibrary then = old.remove(now.key());
            if (then == null) {
                lines.add("added library " + now.key() + ": " + described(now));
            } else {
                value("library " + now.key() + ":", described(then), described(now));
                sets("package of " + now.key() + ": ", packages(then), packages(now));
            }
        }
        old.keySet().forEach(key -> lines.add("removed library " + key));
    }

    private static String described(LockFile.LockedLibrary library) {
        return Objects.requireNonNullElse(library.version(), "(version unknown)") + " from " + library.source();
    }

    private static List<String> packages(LockFile.LockedLibrary library) {
        return library.packages().stream()
                .map(one -> (one.purl() + " " + Objects.toString(one.hash(), "")).strip())
                .toList();
    }

    private void port(String name, List<LockedPort> before, List<LockedPort> after) {
        String old = versions(before);
        String now = versions(after);
        if (before.isEmpty() || after.isEmpty()) {
            lines.add((before.isEmpty() ? "added " : "removed ") + name + " " + old + now);
        } else if (!old.equals(now) || before.size() != after.size()) {
            lines.add("changed " + name + " " + old + " -> " + now);
        } else {
            for (int i = 0; i < before.size(); i++) {
                details(before.get(i), after.get(i));
            }
        }
    }

    private void details(LockedPort before, LockedPort after) {
        String port = before.key() + ": ";
        value(port + "registry", before.registry(), after.registry());
        value(port + "files", before.contentHash(), after.contentHash());
        value(port + "baseline", before.baseline(), after.baseline());
        value(port + "overridden", before.overridden(), after.overridden());
        sets("download of " + port, downloads(before), downloads(after));
    }

    private void value(String what, @Nullable Object before, @Nullable Object after) {
        if (!Objects.equals(before, after)) {
            lines.add("changed " + what + " " + Objects.toString(before, "(none)") + " -> "
                    + Objects.toString(after, "(none)"));
        }
    }

    private void sets(String what, List<String> before, List<String> after) {
        Set<String> old = new TreeSet<>(before);
        Set<String> now = new TreeSet<>(after);
        old.stream().filter(item -> !now.contains(item)).forEach(item -> lines.add("removed " + what + item));
        now.stream().filter(item -> !old.contains(item)).forEach(item -> lines.add("added " + what + item));
    }

    private static List<String> downloads(LockedPort port) {
        return port.downloads().stream()
                .map(file -> file.name() + " " + file.purl() + " " + file.hash())
                .toList();
    }

    private static String versions(List<LockedPort> ports) {
        return ports.stream().map(port -> port.selected().toString()).collect(Collectors.joining(", "));
    }

    private static Map<String, List<LockedPort>> byName(LockFile lock) {
        return lock.ports().stream()
                .sorted(Comparator.comparing(LockedPort::key))
                .collect(Collectors.groupingBy(LockedPort::name));
    }
}
