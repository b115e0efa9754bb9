package dev.nativeports.goal;

import dev.nativeports.format.version.VersionRange;
import dev.nativeports.lock.ProjectSpec;
import dev.nativeports.platform.Target;
import dev.nativeports.port.Request;
import dev.nativeports.port.VersionRules;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.JavaSettings;
import dev.nativeports.registry.RegistrySettings;
import dev.nativeports.select.SourcePolicy;
import dev.nativeports.ship.ShipPolicy;
import dev.nativeports.signing.KeySource;
import dev.nativeports.signing.SigningSettings;
import dev.nativeports.toolchain.ToolchainChoice;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the user chose, with paths made absolute. Only {@link Wiring} takes it whole.
 *
 * @param mirror a Maven repository, as {@code id::url}, that holds everything the lock file needs
 */
public record Settings(
        ProjectSpec project,
        BuildFolder build,
        SourcePolicy sources,
        ShipPolicy shipping,
        JavaSettings java,
        ToolchainChoice toolchain,
        Caches caches,
        SigningSettings signing,
        @Nullable String mirror) {

    /**
     * Where results are kept.
     *
     * @param remote the binary cache, a Maven repository as {@code id::url}
     * @param push whether to upload to it
     * @param shareBindings the restricted ports whose bindings may be uploaded
     * @param shareLibraries those whose libraries may be uploaded too
     * @param trustedKeys one of them must have signed an entry, unless there are none
     */
    public record Caches(
            Path local,
            @Nullable String remote,
            boolean push,
            List<String> shareBindings,
            List<String> shareLibraries,
            List<KeySource> trustedKeys) {}

    /** For a build that an authoring goal starts. The project's lock file and its {@code without} do not bind it. */
    Settings forTrial(List<Request> requests, List<Path> overlays, BuildFolder folder) {
        RegistrySettings registries = new RegistrySettings(
                overlays,
                project.registries().defaultRegistry(),
                project.registries().registries());
        return new Settings(
                new ProjectSpec(
                        project.baseDir(),
                        requests,
                        true,
                        VersionRules.NONE,
                        project.platform(),
                        List.of(),
                        registries,
                        false),
                folder,
                new SourcePolicy(
                        sources.sources(),
                        sources.searchPaths(),
                        List.of(),
                        sources.acceptLicenses(),
                        sources.condaChannel()),
                shipping,
                JavaSettings.PLAIN,
                toolchain,
                caches,
                signing,
                mirror);
    }

    Settings in(BuildFolder folder) {
        return new Settings(project, folder, sources, shipping, java, toolchain, caches, signing, mirror);
    }

    Settings with(ProjectSpec other) {
        return new Settings(other, build, sources, shipping, java, toolchain, caches, signing, mirror);
    }

    /** For seeing every version that there is.  */
    Settings withoutBounds() {
        return with(project.asking(
                project.requests().stream()
                        .map(request -> request.within(VersionRange.ANY))
                        .toList(),
                new VersionRules(project.rules().overrides(), Map.of()),
                false));
    }

    Settings withRequests(List<Request> requests, boolean locked) {
        return with(project.asking(requests, project.rules(), locked));
    }

    /** For taking files from where the ports say. */
    Settings withoutMirror() {
        return new Settings(project, build, sources, shipping, java, toolchain, caches, signing, null);
    }

    Settings on(Target target) {
        return with(project.on(target));
    }
}
