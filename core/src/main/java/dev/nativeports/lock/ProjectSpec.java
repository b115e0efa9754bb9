package dev.nativeports.lock;

import dev.nativeports.port.Request;
import dev.nativeports.registry.PomRegistries;
import java.nio.file.Path;
import java.util.List;

/**
 * What a project asks for, and where from.
 *
 * @param baseDir the project's folder, or the working folder when there is no POM
 * @param requests empty when a {@code vcpkg.json} in {@code baseDir} names the ports
 * @param locked whether any difference from the lock file is an error
 */
public record ProjectSpec(
        Path baseDir, List<Request> requests, LockPlatform platform, PomRegistries registries, boolean locked) {}
