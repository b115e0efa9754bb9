package dev.nativeports.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.testing.Jvm;
import dev.nativeports.testing.RecordingLog;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A build in another JVM: it makes one entry, says "making" halfway and "done" at the end, and each time awaits a line. */
final class OtherBuild implements AutoCloseable {
    static final Bucket BUCKET = new Bucket("things", 1);

    private final Process process;
    private final BufferedReader output;

    OtherBuild(Path root, String subject) throws IOException {
        process = Jvm.start(OtherBuild.class, root, subject);
        output = process.inputReader(StandardCharsets.UTF_8);
        assertThat(output.readLine()).isEqualTo("making");
    }

    long pid() {
        return process.pid();
    }

    void finishEntry() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        assertThat(output.readLine()).isEqualTo("done");
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }

    public static void main(String[] arguments) throws IOException {
        new Store(Path.of(arguments[0]), new RecordingLog()).obtain(BUCKET, CacheKey.of(arguments[1]), stage -> {
            Files.writeString(stage.resolve("file"), "theirs");
            System.out.println("making");
            System.in.read();
        });
        System.out.println("done");
        System.in.read();
    }
}
