package driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A command that has ended.
 *
 * @param megabytes the most resident memory that it and its descendants had together, of ten samples a second
 */
record Execution(boolean succeeded, long seconds, long megabytes) {
    /** Runs a command in its log's folder, and ends it if it takes too long. */
    static Execution of(List<String> command, Path log, int minutes) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .directory(log.getParent().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        long peak = 0;
        while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
            List<ProcessHandle> tree = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                    .toList();
            peak = Math.max(peak, tree.stream().mapToLong(Execution::kilobytes).sum());
            if (System.nanoTime() - start > TimeUnit.MINUTES.toNanos(minutes)) {
                tree.forEach(ProcessHandle::destroyForcibly);
            }
        }
        return new Execution(process.exitValue() == 0, Math.round((System.nanoTime() - start) / 1e9), peak / 1024);
    }

    private static long kilobytes(ProcessHandle process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid(), "status")).stream()
                    .filter(line -> line.startsWith("VmRSS:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }
}
