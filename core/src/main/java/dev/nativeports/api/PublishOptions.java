package dev.nativeports.api;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What {@code publish} is to do.
 *
 * @param registry the folder that holds the index
 * @param coordinates as {@code groupId:artifactId:version}
 * @param repository as {@code id::url}; a dry run needs none
 * @param snapshotRepository takes its place for a snapshot
 * @param pluginVersion the version that the catalogue's example names
 */
public record PublishOptions(
        Path registry,
        @Nullable String coordinates,
        @Nullable String repository,
        @Nullable String snapshotRepository,
        boolean dryRun,
        boolean overwrite,
        String pluginVersion) {}
