package dev.nativeports.store;

import dev.nativeports.diagnostic.PortException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file being written. Its failures are unchecked, so that a full disk is never blamed on a server or an archive. */
public final class FileSink implements AutoCloseable {
    private final Path file;
    private final OutputStream out;

    public FileSink(Path file) {
        this.file = file;
        try {
            out = Files.newOutputStream(file);
        } catch (IOException e) {
            throw PortException.io("write " + file, e);
        }
    }

    public void write(byte[] bytes, int length) {
        try {
            out.write(bytes, 0, length);
        } catch (IOException e) {
            throw PortException.io("write " + file, e);
        }
    }

    @Override
    public void close() {
        try {
            out.close();
        } catch (IOException e) {
            throw PortException.io("write " + file, e);
        }
    }
}
