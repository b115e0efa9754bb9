package dev.nativeports.project;

import java.nio.file.Path;

/** Maven's {@code target} folder, and the places in it that are ours. */
public record BuildFolder(Path path) {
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

    /** Where a plugin keeps notes between builds. */
    Path status(String plugin) {
        return path.resolve("maven-status").resolve(plugin);
    }
}
