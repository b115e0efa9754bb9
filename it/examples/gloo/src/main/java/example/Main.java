package example;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Starts a JVM for each rank, and fails if one of them does. Its argument is the port of a Redis on this machine. */
public final class Main {
    private static final int RANKS = 4;

    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        // Gloo sets a key only once, so each run needs its own.
        String run = UUID.randomUUID().toString();
        List<Process> ranks = new ArrayList<>();
        try {
            for (int rank = 0; rank < RANKS; rank++) {
                ranks.add(new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "--enable-native-access=ALL-UNNAMED",
                                "-cp",
                                System.getProperty("java.class.path"),
                                Rank.class.getName(),
                                args[0],
                                run,
                                String.valueOf(rank),
                                String.valueOf(RANKS))
                        .inheritIO()
                        .start());
            }
            for (Process rank : ranks) {
                if (rank.waitFor() != 0) {
                    throw new IllegalStateException("rank " + ranks.indexOf(rank) + " failed");
                }
            }
        } finally {
            ranks.forEach(Process::destroy);
        }
    }
}
