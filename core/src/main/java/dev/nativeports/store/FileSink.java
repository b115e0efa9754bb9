package dev.nativeports.store;

import dev.nativeports.diagnostic.Io;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file being written. Its failures are unchecked, so that a full disk is never blamed on a server or an archive. */
public final class FileSink implements AutoCloseable {
    private final Path file;
    private final OutputStream out;

    public FileSink(Path file) {
        this.file = file;
        out = Io.get("write " + file, () -> Files.newOutputStream(file));
    }

    public void write(byte[] bytes, int length) {
        Io.run("write " + file, () -> out.write(bytes, 0, length));
    }

    @Override
    public void close() {
        Io.run("write " + file, () -> out.close());
    }
}
