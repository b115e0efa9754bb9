package dev.nativeports.api;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The project, as packages and bills of materials describe it.
 *
 * @param licenses the names of its licences
 * @param jar absent when the project has none, or has not built it yet
 * @param dependencies the jars that it needs at run time, in class path order. A project with no jar is packaged if it has any.
 * @param mainClass the class that a launcher starts; by default the one in the jar's manifest
 * @param templates the folder that may hold its own control, changelog and copyright
 */
public record Application(
        String groupId,
        String artifactId,
        String version,
        @Nullable String description,
        @Nullable String url,
        List<String> licenses,
        @Nullable Path jar,
        List<Path> dependencies,
        @Nullable String mainClass,
        Path templates) {}
