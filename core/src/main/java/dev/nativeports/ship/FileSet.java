package dev.nativeports.ship;

import java.nio.file.Path;
import java.util.Map;

/**
 * Files for the project's class path, by resource name.
 *
 * @param files copied from the cache or the machine
 * @param contents written as they are
 */
public record FileSet(Map<String, Path> files, Map<String, byte[]> contents) {}
