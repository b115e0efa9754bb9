package dev.nativeports.goal;

import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Request;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.registry.RegistrySetting;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the user chose, with defaults filled in and paths made absolute.
 *
 * @param baseDir the project's folder, or the working folder when there is no POM
 * @param buildDir Maven's {@code target} folder
 * @param requests empty when a {@code vcpkg.json} in {@code baseDir} names the ports
 * @param without optional ports that may be missing with no warning
 * @param acceptLicenses the ids of the EULAs that the user accepts
 * @param bundle ports whose libraries go into the jar although their portfile says not to
 * @param binaryCache a Maven repository as {@code id::url}
 * @param mirror a Maven repository, as {@code id::url}, that holds everything the lock file needs
 * @param symbolCeilings the newest versioned symbols that bindings may need, such as {@code GLIBC_2.28}
 */
public record Settings(
        Path baseDir,
        Path buildDir,
        List<Request> requests,
        List<SourceKind> sources,
        List<Path> searchPaths,
        Path cache,
        Triplet triplet,
        Triplet hostTriplet,
        List<Path> overlayPorts,
        @Nullable RegistrySetting defaultRegistry,
        List<RegistrySetting> registries,
        boolean locked,
        List<String> without,
        List<String> acceptLicenses,
        List<String> bundle,
        @Nullable String binaryCache,
        boolean binaryCachePush,
        @Nullable String mirror,
        List<String> symbolCeilings,
        boolean offline) {

    /** Where the report and the usage files go. */
    public Path outputDir() {
        return buildDir.resolve("nativeports");
    }
}
