package nativeports.runtime;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A port whose libraries are in the process. Programs ask {@code NativePorts} instead. */
public final class LoadedPort {
    private final Optional<String> version;
    private final List<Path> libraries;

    LoadedPort(Optional<String> version, List<Path> libraries) {
        this.version = version;
        this.libraries = Collections.unmodifiableList(new ArrayList<>(libraries));
    }

    public Optional<String> version() {
        return version;
    }

    public List<Path> libraries() {
        return libraries;
    }
}
