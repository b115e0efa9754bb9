package dev.nativeports.select;

import dev.nativeports.port.portfile.SourceKind;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a project's libraries may come from.
 *
 * @param sources in order; empty for all of them
 * @param searchPaths prefixes to try before the usual places
 * @param without optional ports that may be missing with no warning
 * @param acceptLicenses the ids of the EULAs that the user accepts
 * @param condaChannel the user's own copy of conda-forge
 */
public record SourcePolicy(
        List<SourceKind> sources,
        List<Path> searchPaths,
        List<String> without,
        List<String> acceptLicenses,
        @Nullable URI condaChannel) {}
