package driver;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A package's functions, found with dpkg's lists, {@code nm} and GCC's preprocessor. It shares no code with the plugin and
 * ignores its choice of headers and libraries: every one of the package counts.
 */
final class Census {
    private static final Pattern PRIVATE = Pattern.compile("(?i).*/include/.*(internal|private).*");
    private static final Pattern MARKER = Pattern.compile("# \\d+ \"(.*)\".*");
    private static final Pattern CALL = Pattern.compile("\\b(\\w++)[\\s)]*+[(](?=([^;{]*+))");
    private static final Pattern COMMENT = Pattern.compile("(?s)/[*].*?[*]/|//[^\\n]*+");

    /** Exported, declared by a public header when that is included, and with no underscore first unless all have one. */
    final Set<String> declared = new TreeSet<>();

    /** Those, and every other export that stands before a bracket in any header, under whatever condition. */
    final Set<String> named = new TreeSet<>();

    final Set<String> vaListTakers = new HashSet<>();

    private final Set<String> exported = new HashSet<>();
    private final Path scratch;

    Census(String name, BuildReport report, Path scratch) throws IOException, InterruptedException {
        this.scratch = scratch;
        List<Path> files = files(name, report);
        for (Path file : files) {
            if (file.toString().matches(".*/lib[^/]*[.]so") && Files.exists(file)) {
                exports(file);
            }
        }
        if (exported.isEmpty()) {
            // A library with no version in its name is in the run-time package.
            for (String library : report.all("libraries")) {
                exports(Path.of(library));
            }
        }
        List<String> flags = new ArrayList<>(List.of("gcc", "-E", "-w", "-x", "c", "-D_GNU_SOURCE"));
        report.all("includeDirs").forEach(folder -> flags.add("-I" + folder));
        report.all("definitions").forEach(definition -> flags.add("-D" + definition));
        List<Path> headers = new ArrayList<>();
        for (Path file : files) {
            if (file.toString().matches(".*/include/.*[.]h") && Files.isRegularFile(file)) {
                headers.add(file.toRealPath());
                find(COMMENT.matcher(text(file)).replaceAll(" "), named);
            }
        }
        headers.removeIf(header -> PRIVATE.matcher(header.toString()).matches());
        headers.sort(Comparator.comparing(Path::getNameCount)
                .thenComparing(header -> header.toString().length()));
        Set<Path> entered = new HashSet<>();
        for (Path header : headers) {
            if (!entered.contains(header)) {
                preprocess(flags, header, Set.copyOf(headers), entered);
            }
        }
        named.addAll(declared);
        if (declared.stream().anyMatch(function -> !function.startsWith("_"))) {
            declared.removeIf(function -> function.startsWith("_"));
        }
    }

    /** The package's list: in the root that it was unpacked into, or else the machine's. */
    private List<Path> files(String name, BuildReport report) throws IOException, InterruptedException {
        Path root = Path.of(report.last("prefix")).getParent();
        Path list = root.resolve("var/lib/dpkg/info/" + name + ".list");
        return Files.exists(list)
                ? Files.readAllLines(list).stream()
                        .map(line -> Path.of(root + line))
                        .toList()
                : output(List.of("dpkg", "-L", name)).lines().map(Path::of).toList();
    }

    private void exports(Path library) throws IOException, InterruptedException {
        Matcher script = Pattern.compile("(?:INPUT|GROUP) *[(] *([^\\s)]+)")
                .matcher(Files.size(library) < 1000 ? text(library) : "");
        Path file = script.find() ? library.resolveSibling(script.group(1)) : library;
        output(List.of("nm", "-D", "--defined-only", file.toString()))
                .lines()
                .map(line -> line.split("[ @]", -1))
                .filter(words -> words.length > 2 && words[1].matches("[TWi]") && !words[2].startsWith("_Z"))
                .forEach(words -> exported.add(words[2]));
    }

    /** Errors are ignored, so a header counts even if it cannot be compiled. */
    private void preprocess(List<String> flags, Path header, Set<Path> own, Set<Path> entered)
            throws IOException, InterruptedException {
        StringBuilder code = new StringBuilder();
        boolean inside = false;
        for (String line : output(Stream.concat(flags.stream(), Stream.of(header.toString()))
                        .toList())
                .split("\n", -1)) {
            Matcher marker = MARKER.matcher(line);
            if (marker.matches()) {
                Path file = Path.of(marker.group(1));
                inside = Files.isRegularFile(file) && own.contains(file.toRealPath());
                if (inside) {
                    entered.add(file.toRealPath());
                }
            } else if (inside) {
                code.append(line).append('\n');
            }
        }
        find(code, declared);
    }

    private void find(CharSequence code, Set<String> into) {
        CALL.matcher(code)
                .results()
                .filter(found -> exported.contains(found.group(1)))
                .forEach(found -> {
                    into.add(found.group(1));
                    if (found.group(2).matches("(?s).*va_list\\b(?!\\s*[*]).*")) {
                        vaListTakers.add(found.group(1));
                    }
                });
    }

    private String output(List<String> command) throws IOException, InterruptedException {
        Path file = scratch.resolve("output");
        new ProcessBuilder(command)
                .redirectOutput(file.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
        return text(file);
    }

    private static String text(Path file) throws IOException {
        return Files.readString(file, StandardCharsets.ISO_8859_1);
    }
}
