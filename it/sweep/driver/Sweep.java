package driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Tries many Debian packages as one-line ports. What is done stays done, so an interrupted sweep goes on where it stopped. */
public final class Sweep {
    private static final String HELP = """
            it/sweep/run [OPTION]... [PACKAGE]...
              PACKAGE        try only these, even if they are done
              --failed       try again those that failed
              --fresh        forget every result first
              --list FILE    another list than packages.txt
              --work FOLDER  where projects, logs and results go (target/sweep)
              -DNAME=VALUE   passed to Maven, such as -Dnativeports.cache=FOLDER
            """;

    /** How many projects share one Maven process. */
    private static final int BATCH = 15;

    private Sweep() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path list = Path.of(args[0], "packages.txt");
        Path work = Path.of("target/sweep");
        List<String> names = new ArrayList<>();
        List<String> flags = new ArrayList<>();
        List<String> maven = new ArrayList<>();
        for (Iterator<String> next = List.of(args).listIterator(1); next.hasNext(); ) {
            String word = next.next();
            if (word.equals("--list") && next.hasNext()) {
                list = Path.of(next.next());
            } else if (word.equals("--work") && next.hasNext()) {
                work = Path.of(next.next());
            } else if (word.matches("--failed|--fresh")) {
                flags.add(word);
            } else if (word.startsWith("-") && !word.startsWith("-D")) {
                System.out.print(HELP);
                System.exit(word.equals("--help") ? 0 : 2);
            } else {
                (word.startsWith("-D") ? maven : names).add(word);
            }
        }
        List<Subject> all = Subject.read(list);
        for (String name : names) {
            if (all.stream().noneMatch(subject -> subject.name().equals(name))) {
                System.err.println(list + " has no package " + name);
                System.exit(2);
            }
        }
        Reactor reactor = new Reactor(work.toAbsolutePath(), maven);
        List<Subject> wanted = new ArrayList<>();
        for (Subject subject : all) {
            if (flags.contains("--fresh")) {
                Files.deleteIfExists(reactor.folder(subject).resolve(Outcome.FILE));
            }
            Optional<Outcome> done = Outcome.read(reactor.folder(subject));
            boolean again = flags.contains("--failed")
                    && done.isPresent()
                    && !done.get().passed();
            if (again || (names.isEmpty() ? done.isEmpty() : names.contains(subject.name()))) {
                wanted.add(subject);
            }
        }
        for (int start = 0; start < wanted.size(); start += BATCH) {
            List<Subject> batch = wanted.subList(start, Math.min(start + BATCH, wanted.size()));
            reactor.build(batch);
            for (Subject subject : batch) {
                Outcome outcome = reactor.examine(subject);
                outcome.write(reactor.folder(subject));
                System.err.println(subject.name() + ": " + outcome.summary());
            }
        }
        System.out.print(Outcome.totals(all, reactor));
    }
}
