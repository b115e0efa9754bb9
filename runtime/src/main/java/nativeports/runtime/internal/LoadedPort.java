package nativeports.runtime.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A port whose libraries are in the process. */
final class LoadedPort {
    private final Optional<String> version;
    private final List<Path> libraries;
    private final OpenLibraries open;

    LoadedPort(Optional<String> version, List<Path> libraries, OpenLibraries open) {
        this.version = version;
        this.libraries = Collections.unmodifiableList(new ArrayList<>(libraries));
        this.open = open;
    }

    Optional<String> version() {
        return version;
    }

    List<Path> libraries() {
        return libraries;
    }

    /** The address of a symbol, or 0. */
    long address(String symbol) {
        return open.address(symbol);
    }

    /** Opens a JNI library before the JVM does, so that it is linked with this copy and is never unmapped under C's feet. */
    synchronized void prepare(Path jniLibrary) {
        try {
            open.open(jniLibrary.toString(), Linker.LAZY);
        } catch (UnusableLibraryException e) {
            throw new UnsatisfiedLinkError(e.getMessage());
        }
    }
}
