package dev.nativeports.project;

import dev.nativeports.api.PortException;
import dev.nativeports.net.Transport;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/** The real {@code install} workflow, without Maven, on a copy of the project that builds a tiny library from source. */
final class TinyBuild {
    private TinyBuild() {}

    /** Copies the project into a new folder. */
    static Path prepare(Path project) {
        Commands commands = Fixtures.commands();
        commands.check(Command.of("cp", "-r", "../it/projects/tiny", project.toString()), "copy the project");
        commands.check(Command.of("sh", "write-portfile").in(project), "write the portfile");
        return project;
    }

    /** Returns the library. */
    static Path run(Path project, Path cache) throws IOException {
        TestBuild build = new TestBuild(project, cache);
        build.transport = new LocalFiles();
        build.wiring().build().install();
        return Trees.files(cache).stream()
                .filter(file -> file.endsWith("files/lib/libtiny.so.1"))
                .reduce((a, b) -> {
                    throw new AssertionError("two libraries: " + a + " and " + b);
                })
                .orElseThrow();
    }

    /** Builds, and then waits to be killed. */
    public static void main(String[] arguments) throws IOException {
        run(Path.of(arguments[0]), Path.of(arguments[1]));
        System.out.println("built");
        System.in.read();
    }

    private static final class LocalFiles implements Transport {
        @Override
        public boolean offline() {
            return false;
        }

        @Override
        public void download(URI url, Path file) {
            try {
                Files.copy(Path.of(url), file, StandardCopyOption.REPLACE_EXISTING);
            } catch (IOException e) {
                throw PortException.io("copy " + url, e);
            }
        }

        @Override
        public Path artifact(String coordinates) {
            throw new UnsupportedOperationException(coordinates);
        }

        @Override
        public Optional<Path> find(String repository, String coordinates) {
            throw new UnsupportedOperationException(coordinates);
        }

        @Override
        public void deploy(String repository, String coordinates, Path file) {
            throw new UnsupportedOperationException(coordinates);
        }
    }
}
