package dev.nativeports.derive;

import dev.nativeports.probe.MachineInventory;
import dev.nativeports.store.Trees;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Headers as text: which includes which, and what they mention. No condition is evaluated. */
final class HeaderGraph {
    private static final Pattern STANDARD =
            Pattern.compile("(std[a-z]+|inttypes|limits|string|time|unistd|wchar|sys/[a-z]+)[.]h");
    private static final Pattern INCLUDE = Pattern.compile("(?m)^[ \\t]*+#[ \\t]*+include[ \\t]*+[<\"]([^>\"\\n]++)");
    private static final Pattern COMMENT = Pattern.compile("(?s)/[*].*?(?:[*]/|\\z)|//[^\\n]*+");
    private static final Pattern WORD = Pattern.compile("\\w++");

    private final MachineInventory inventory;
    private final List<Path> includeDirs;
    private final Map<Path, String> code = new HashMap<>();
    private final Map<Path, List<Path>> includes = new HashMap<>();

    HeaderGraph(MachineInventory inventory, List<Path> includeDirs) {
        this.inventory = inventory;
        this.includeDirs = includeDirs;
    }

    /** Whether it is one of the C library's, which some headers expect to have been included. */
    static boolean isStandard(String header) {
        return STANDARD.matcher(header).matches();
    }

    static boolean isHeader(Path file) {
        return file.toString().matches(".*[.](h|hh|hpp|hxx)");
    }

    static boolean isMultiarch(Path folder) {
        return folder.toFile().getName().contains("-linux-");
    }

    static Optional<Path> locate(String header, List<Path> folders) {
        try {
            return folders.stream()
                    .map(folder -> folder.resolve(header).normalize())
                    .filter(Files::isRegularFile)
                    .findFirst();
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** The files of those headers that are found and are not the C library's. */
    static Stream<Path> locateOwn(Stream<String> headers, List<Path> folders) {
        return headers.filter(name -> !isStandard(name)).flatMap(name -> locate(name, folders).stream());
    }

    /** How C code names a file, which is never by way of one architecture's folder. */
    String name(Path header) {
        return includeDirs.stream()
                .filter(header::startsWith)
                .min(Comparator.comparing(dir -> !isMultiarch(dir)))
                .map(dir -> Trees.relative(dir, header))
                .orElse(header.toString());
    }

    /** A header's text without comments. */
    String code(Path header) {
        return code.computeIfAbsent(
                header, file -> COMMENT.matcher(inventory.text(file)).replaceAll(" "));
    }

    Stream<String> words(Path header) {
        return WORD.matcher(code(header)).results().map(word -> word.group());
    }

    /** The headers and those that they include, nearest first, as far as {@code within} allows. */
    List<Path> reach(List<Path> headers, Predicate<Path> within) {
        List<Path> reached = new ArrayList<>(headers);
        Set<Path> seen = new HashSet<>(headers);
        for (int i = 0; i < reached.size(); i++) {
            includes.computeIfAbsent(reached.get(i), this::included).stream()
                    .filter(within)
                    .filter(seen::add)
                    .forEach(reached::add);
        }
        return reached;
    }

    private List<Path> included(Path header) {
        List<Path> folders = Stream.concat(Stream.of(header.resolveSibling("")), includeDirs.stream())
                .toList();
        return locateOwn(INCLUDE.matcher(code(header)).results().map(found -> found.group(1)), folders)
                .toList();
    }

    /**
     * The headers that lead to the library's functions, best first. Each reaches some that none before it does.
     *
     * @param accepts whether a header can be included after those taken so far
     */
    List<String> entryPoints(
            List<Path> candidates,
            Set<String> exported,
            Predicate<String> isNamesake,
            Predicate<List<String>> accepts) {
        Map<Path, Set<String>> mentioned = new HashMap<>();
        candidates.forEach(file ->
                mentioned.put(file, words(file).filter(exported::contains).collect(Collectors.toSet())));
        Map<Path, Set<String>> gain = new TreeMap<>();
        for (Path file : candidates) {
            Set<String> reached = new HashSet<>();
            reach(List.of(file), mentioned::containsKey)
                    .forEach(each -> reached.addAll(mentioned.getOrDefault(each, Set.of())));
            gain.put(file, reached);
        }
        // With only headers, or with names that macros make up, there is nothing to count.
        boolean blind = gain.values().stream().allMatch(Set::isEmpty);
        List<String> taken = new ArrayList<>();
        Comparator<Map.Entry<Path, Set<String>>> preference = Comparator.comparing(
                        (Map.Entry<Path, Set<String>> file) -> file.getValue().isEmpty())
                .thenComparing(file -> !isNamesake.test(stem(file.getKey())))
                .thenComparing(file -> -file.getValue().size())
                .thenComparing(file -> file.getKey().getNameCount());
        while (!gain.isEmpty()) {
            Path best = Collections.min(gain.entrySet(), preference).getKey();
            Set<String> reached = Objects.requireNonNull(gain.remove(best));
            if (reached.isEmpty() && !(blind && taken.isEmpty())) {
                break;
            }
            taken.add(name(best));
            if (accepts.test(taken)) {
                gain.values().forEach(others -> others.removeAll(reached));
            } else {
                taken.remove(taken.size() - 1);
            }
        }
        return taken;
    }

    private static String stem(Path header) {
        return header.toFile().getName().replaceFirst("[.]\\w+$", "");
    }
}
