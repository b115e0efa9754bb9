package dev.nativeports.toolchain;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * What the compilers read for one target.
 *
 * @param files the headers and libraries that are neither the compiler's, the C library's, nor the build's own
 * @param system the headers of the compiler and the C library
 * @param vanished the headers that were read and are gone
 * @param own the build's own files, read or not
 * @param systemFolders where the compiler looks by itself
 * @param flaggedFolders the folders outside the build that its flags add to the search
 * @param lateFolders the build's own folders that are searched after those of its dependencies
 * @param definitions the macros of the command lines, as {@code #define} lines
 */
public record CompilerDependencies(
        Set<Path> files,
        Set<Path> system,
        Set<Path> vanished,
        List<Path> own,
        List<Path> systemFolders,
        Set<Path> flaggedFolders,
        Set<Path> lateFolders,
        String definitions) {}
