package dev.nativeports.registry;

import dev.nativeports.api.PortException;
import dev.nativeports.port.PortFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A port's folder on disk or in a zip file. Its files are watched from the moment that anything asks for them. */
public final class LocalFolder implements PortFolder {
    private final Path folder;
    private final Consumer<Path> watch;
    private boolean watched;
    private @Nullable String hash;

    public LocalFolder(Path folder, Consumer<Path> watch) {
        this.folder = folder;
        this.watch = watch;
    }

    @Override
    public synchronized Path path() {
        if (!watched) {
            try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
                files.forEach(watch);
            } catch (IOException e) {
                throw PortException.io("list " + folder, e);
            } catch (UncheckedIOException e) {
                throw PortException.io("list " + folder, new IOException(e.getMessage(), e));
            }
            watched = true;
        }
        return folder;
    }

    @Override
    public synchronized String contentHash() {
        if (hash == null) {
            hash = GitTreeHash.of(path());
        }
        return hash;
    }
}
