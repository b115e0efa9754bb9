package dev.nativeports.lock;

import dev.nativeports.platform.Target;
import dev.nativeports.port.Request;
import dev.nativeports.port.VersionRules;
import dev.nativeports.registry.RegistrySettings;
import java.nio.file.Path;
import java.util.List;

/**
 * What a project asks for, and where from.
 *
 * @param baseDir the project's folder, or the working folder when there is no build file
 * @param requests empty when a {@code vcpkg.json} in {@code baseDir} names the ports
 * @param forOneRun whether the requests stand in for the project's own, as those on the command line do
 * @param targets all that the jar is for, the first being {@code platform}; empty when that is the only one
 * @param locked whether any difference from the lock file is an error
 */
public record ProjectSpec(
        Path baseDir,
        List<Request> requests,
        boolean forOneRun,
        VersionRules rules,
        LockPlatform platform,
        List<Target> targets,
        RegistrySettings registries,
        boolean locked) {
    /** Every platform that a build resolves for. */
    public List<LockPlatform> platforms() {
        return targets.isEmpty()
                ? List.of(platform)
                : targets.stream().map(this::platform).toList();
    }

    /** The project as one of its targets sees it. */
    public ProjectSpec on(Target target) {
        return on(platform(target));
    }

    ProjectSpec on(LockPlatform other) {
        return new ProjectSpec(baseDir, requests, forOneRun, rules, other, targets, registries, locked);
    }

    /** The same project with other requests and rules. */
    public ProjectSpec asking(List<Request> others, VersionRules otherRules, boolean strict) {
        return new ProjectSpec(baseDir, others, forOneRun, otherRules, platform, targets, registries, strict);
    }

    private LockPlatform platform(Target target) {
        return new LockPlatform(target.triplet(), platform.host());
    }
}
