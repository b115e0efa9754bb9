package dev.nativeports.lock;

import dev.nativeports.port.Request;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What a project asks for, as the lines of a lock file. Whatever does not bear on resolution is left out. */
public final class LockedRequests {
    private LockedRequests() {}

    public static List<String> of(List<Request> requests) {
        Set<String> lines = new TreeSet<>();
        for (Request request : requests) {
            lines.add(Dependency.on(request.name(), request.features())
                    + (request.minimum() == null ? "" : ">=" + request.minimum())
                    + (request.optional() ? "?" : ""));
        }
        return List.copyOf(lines);
    }

    public static List<String> of(Manifest project) {
        Set<String> lines = new TreeSet<>();
        project.features()
                .forEach((name, feature) -> feature.dependencies()
                        .forEach(dependency ->
                                lines.add(dependency + (name.equals(Manifest.CORE) ? "" : " for feature " + name))));
        project.defaultFeatures()
                .forEach(
                        feature -> lines.add(("default feature " + feature.name() + " " + feature.platform()).strip()));
        project.overrides().forEach((name, version) -> lines.add("override " + name + " " + version));
        return List.copyOf(lines);
    }
}
