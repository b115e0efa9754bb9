package driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Tries C++ libraries as one-line ports. What is done stays done, so an interrupted sweep goes on where it stopped. */
public final class CppSweep {
    private static final String HELP = """
            it/sweep/run-cpp [OPTION]... [NAME]...
              NAME           try only these, even if they are done
              --failed       try again those that failed
              --fresh        forget every result first
              --table        try nothing, and print the results so far
              --work FOLDER  where the cache, projects, logs and results go (it/target/cpp-sweep)
            NATIVEPORTS names a command to use in place of cli/target/nativeports.jar.
            """;

    private CppSweep() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path sweep = Path.of(args[0]);
        Path work = sweep.resolveSibling("target/cpp-sweep");
        List<CppLibrary> all = CppLibrary.read(sweep.resolve("cpp/libraries.txt"));
        List<String> names = new ArrayList<>();
        List<String> flags = new ArrayList<>();
        for (Iterator<String> next = List.of(args).listIterator(1); next.hasNext(); ) {
            String word = next.next();
            if (word.equals("--work") && next.hasNext()) {
                work = Path.of(next.next()).toAbsolutePath();
            } else if (word.matches("--failed|--fresh|--table")) {
                flags.add(word);
            } else if (word.startsWith("-")) {
                System.out.print(HELP);
                System.exit(word.equals("--help") ? 0 : 2);
            } else if (all.stream().noneMatch(library -> library.name().equals(word))) {
                System.err.println("cpp/libraries.txt has no library " + word);
                System.exit(2);
            } else {
                names.add(word);
            }
        }
        if (flags.contains("--fresh")) {
            for (CppLibrary library : all) {
                Files.deleteIfExists(work.resolve(library.name()).resolve(Outcome.FILE));
            }
        }
        for (CppLibrary library : flags.contains("--table") ? List.<CppLibrary>of() : all) {
            Optional<CppOutcome> done = CppOutcome.read(work.resolve(library.name()));
            boolean again = flags.contains("--failed")
                    && done.isPresent()
                    && !done.get().passed();
            if (again || (names.isEmpty() ? done.isEmpty() : names.contains(library.name()))) {
                measure(library, sweep, work);
            }
        }
        printTable(all, work);
    }

    private static void measure(CppLibrary library, Path sweep, Path work) throws IOException, InterruptedException {
        CppProject project =
                new CppProject(library, work.resolve(library.name()), commandLine(sweep), work.resolve("cache"));
        if (!Files.exists(project.cache())) {
            // The first bind also fetches Clang, which is no part of a library's time.
            project.bind();
        }
        CppOutcome outcome = project.bind();
        if (outcome.passed()) {
            outcome = outcome.with(project.runProgram(sweep));
        }
        outcome.write(project.folder());
        System.err.println(outcome.row(library) + " " + outcome.fault());
    }

    private static List<String> commandLine(Path sweep) {
        String named = System.getenv("NATIVEPORTS");
        if (named != null && !named.isEmpty()) {
            return List.of(named.contains("/") ? Path.of(named).toAbsolutePath().toString() : named);
        }
        Path jar = sweep.resolve("../../cli/target/nativeports.jar").normalize();
        if (!Files.exists(jar)) {
            System.err.println("there is no " + jar + ": run mvn install -DskipTests, or set NATIVEPORTS");
            System.exit(2);
        }
        String java = Path.of(System.getProperty("java.home"), "bin/java").toString();
        return List.of(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", jar.toString());
    }

    private static void printTable(List<CppLibrary> all, Path work) throws IOException {
        System.out.println(CppOutcome.HEADING);
        StringBuilder faults = new StringBuilder();
        CppCensus sum = CppCensus.NONE;
        int tried = 0;
        int ran = 0;
        int plain = 0;
        int onlyCpp = 0;
        for (CppLibrary library : all) {
            CppOutcome outcome = CppOutcome.read(work.resolve(library.name())).orElse(null);
            if (outcome == null) {
                continue;
            }
            System.out.println(outcome.row(library));
            sum = sum.plus(outcome.census());
            tried++;
            if (outcome.passed()) {
                ran++;
                plain += library.settings().isEmpty() ? 1 : 0;
                onlyCpp += library.settings().equals(List.of("cpp=true")) ? 1 : 0;
            } else {
                faults.append(library.name() + ": " + outcome.fault() + "\n");
            }
        }
        System.out.println("\n" + faults + "not tried: " + (all.size() - tried));
        System.out.println("ran: " + ran + " of " + tried + ", " + plain + " with no setting and " + onlyCpp
                + " with only cpp=true");
        System.out.println(
                "functions bound, where the bind succeeded: " + CppOutcome.share(sum.bound(), sum.declared()));
        System.out.println("exports imported: " + CppOutcome.share(sum.imported(), sum.exported()));
    }
}
