package driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Two counts of how much of a C++ library is bound.
 *
 * @param bound public functions that are no templates and are bound, by the build's report
 * @param declared those, and the ones that the report lists as skipped
 * @param imported exported C++ functions that a JNI library imports, by {@code nm}
 * @param exported all C++ functions that the library exports, private ones too
 */
record CppCensus(int bound, int declared, int imported, int exported) {
    static final CppCensus NONE = new CppCensus(0, 0, 0, 0);

    private static final Pattern NO_FUNCTION = Pattern.compile("template |overriding |iterating |bindings\\.");
    private static final Pattern METHOD = Pattern.compile("(?m)^ +public static [^=(]*?(\\w+)\\(");

    /** Leaves the exports that are not imported in {@code unimported.txt}. */
    static CppCensus of(Path folder) throws IOException, InterruptedException {
        Path target = folder.resolve("target");
        BuildReport report = new BuildReport(Files.readString(target.resolve("nativeports/report.json")));
        List<String> libraries = report.all("libraries");
        int bound =
                report.values("functions").stream().mapToInt(Integer::parseInt).sum()
                        - cFunctions(report, target, symbols(folder, "--defined-only", libraries, "TWi"));
        long skipped = report.values("name").stream()
                .filter(name -> name.contains("(") && !NO_FUNCTION.matcher(name).lookingAt())
                .count();

        // Weak symbols are left out: they are inline functions and instances of templates, of which a caller has its
        // own copy.
        Set<String> exports = symbols(folder, "--defined-only", libraries, "T");
        exports.removeIf(name -> !name.contains("(") || name.contains("thunk to "));
        List<String> jni;
        try (Stream<Path> files = Files.walk(target.resolve("classes/META-INF/nativeports"))) {
            jni = files.filter(file -> file.getFileName().toString().startsWith("libjni"))
                    .map(Path::toString)
                    .toList();
        }
        Set<String> unimported = new TreeSet<>(exports);
        unimported.removeAll(symbols(folder, "--undefined-only", jni, "Uw"));
        Files.write(folder.resolve("unimported.txt"), unimported);
        return new CppCensus(bound, bound + (int) skipped, exports.size() - unimported.size(), exports.size());
    }

    /** The report counts C functions too. They are the methods of a port's own class that have an export's name. */
    private static int cFunctions(BuildReport report, Path target, Set<String> exports) throws IOException {
        Set<String> methods = new TreeSet<>();
        for (String className : report.values("className")) {
            Path source = target.resolve("generated-sources/nativeports/" + className.replace('.', '/') + ".java");
            if (Files.exists(source)) {
                METHOD.matcher(Files.readString(source)).results().forEach(found -> methods.add(found.group(1)));
            }
        }
        methods.retainAll(exports);
        return methods.size();
    }

    /** Demangled names, so the several symbols of a constructor count once. */
    private static Set<String> symbols(Path folder, String which, List<String> libraries, String kinds)
            throws IOException, InterruptedException {
        Path listing = folder.resolve("nm.txt");
        Pattern line = Pattern.compile("(?m)^[0-9a-f ]+ [" + kinds + "] ([^@\\n]+)");
        Set<String> names = new TreeSet<>();
        for (String library : libraries) {
            List<String> command = new ArrayList<>(List.of("nm", "-C", which, library));
            if (!library.endsWith(".a")) {
                command.add("-D");
            }
            Execution.of(command, listing, 2);
            line.matcher(Files.readString(listing)).results().forEach(found -> names.add(found.group(1)));
        }
        Files.deleteIfExists(listing);
        return names;
    }

    CppCensus plus(CppCensus other) {
        return new CppCensus(
                bound + other.bound, declared + other.declared, imported + other.imported, exported + other.exported);
    }
}
