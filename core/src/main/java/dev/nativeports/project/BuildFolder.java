package dev.nativeports.project;

import java.nio.file.Path;

/**
 * A project's build directory, and the places in it that are ours.
 *
 * @param state where notes are kept between builds
 */
public record BuildFolder(Path path, Path state) {
    public BuildFolder(Path path) {
        this(path, path.resolve("nativeports-state"));
    }

    /** Where the report and the usage files go. */
    public Path output() {
        return path.resolve("nativeports");
    }

    public Path logs() {
        return output().resolve("logs");
    }

    public Path generatedSources() {
        return path.resolve("generated-sources/nativeports");
    }
}
