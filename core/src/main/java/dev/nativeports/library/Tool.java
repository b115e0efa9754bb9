package dev.nativeports.library;

import dev.nativeports.port.portfile.ToolSpec;
import java.nio.file.Path;
import java.util.List;

/**
 * A program of an install.
 *
 * @param libraryPath the folders of the libraries that it would not find by itself
 */
public record Tool(String name, Path program, List<Path> libraryPath, ToolSpec spec) {
    /** The folder among the usage files that has a launcher for each tool. */
    public static final String LAUNCHERS = "bin";

    /** What to run. Build systems learn a toolkit's folder from it, so it is the program itself where that works. */
    public Path command(Path usageFolder) {
        return libraryPath.isEmpty() ? program : usageFolder.resolve(LAUNCHERS).resolve(name);
    }
}
