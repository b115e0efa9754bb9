package dev.nativeports.prefix;

import dev.nativeports.library.InstalledPort;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Ports and what they load, laid out as one ordinary prefix. No file names the cache.
 *
 * @param runtime what programs need to run
 * @param development what else they need to be built
 * @param binaries the copies of the shared libraries and programs
 * @param libraries the names of the shared libraries in {@code lib}
 */
public record Prefix(
        List<InstalledPort> ports, FileTree runtime, FileTree development, List<Path> binaries, Set<String> libraries) {

    boolean has(String path) {
        return runtime.has(path) || development.has(path);
    }
}
