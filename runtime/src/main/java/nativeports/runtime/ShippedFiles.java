package nativeports.runtime;

import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The native files that the build put in the jar, as files that the system can load. */
final class ShippedFiles {
    /** Folders that hold the files already unpacked. */
    static final String LIBRARY_PATH = "nativeports.libraryPath";

    private final Descriptor descriptor;
    private final Extraction extraction;

    ShippedFiles(Descriptor descriptor) {
        this.descriptor = descriptor;
        this.extraction = new Extraction(descriptor.port());
    }

    /** An unpacked file that the user points to, else the jar's, else one that a package moved out of the jar. */
    Optional<Path> find(String name) {
        return find(name, descriptor.resource(name));
    }

    Optional<Path> find(String name, String resourceName) {
        Optional<Path> unpacked = Platform.find(Platform.paths(LIBRARY_PATH), name);
        if (unpacked.isPresent()) {
            return unpacked;
        }
        URL resource = ShippedFiles.class.getResource(resourceName);
        if (resource == null) {
            return Platform.find(Platform.paths("java.library.path"), name);
        }
        long size = descriptor.get("size." + name).map(Long::valueOf).orElse(Extraction.ANY_SIZE);
        return Optional.of(extraction.extract(folder(), name, size, resource::openStream));
    }

    Path require(String name) {
        return find(name)
                .orElseThrow(() -> new Failure(descriptor.port(), name + " is missing")
                        .evidence("it is not in " + LIBRARY_PATH + ", at " + descriptor.resource(name)
                                + " on the class path, or in java.library.path")
                        .hint("keep META-INF/nativeports in the jar, or name the file's folder with -D" + LIBRARY_PATH
                                + "=FOLDER")
                        .error());
    }

    /** The same bytes in another file. */
    Path copy(Path file, int number) {
        return extraction.extract(
                folder() + "-" + number,
                String.valueOf(file.getFileName()),
                file.toFile().length(),
                () -> Files.newInputStream(file));
    }

    UnsatisfiedLinkError unloadable(Path file, UnsatisfiedLinkError cause) {
        UnsatisfiedLinkError error = new Failure(descriptor.port(), "the JVM could not load " + file)
                .evidence(String.valueOf(cause.getMessage()))
                .hint("if that folder may not hold programs, name one that may with -D" + Extraction.CACHE_DIR
                        + "=FOLDER")
                .error();
        error.initCause(cause);
        return error;
    }

    /** The name holds a hash of all the files, so different builds never meet. */
    private String folder() {
        return descriptor.port() + "-" + descriptor.get("contentHash").orElse("");
    }
}
