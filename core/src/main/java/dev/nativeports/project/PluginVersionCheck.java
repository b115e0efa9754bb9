package dev.nativeports.project;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.api.ShippedRuntime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import nativeports.runtime.internal.Descriptor;

/**
 * Fails a build whose dependencies could not load together because different plugin versions built them. Bindings of one
 * port, or of ports that build on each other, share classes of the runtime, and so must have the same one.
 */
final class PluginVersionCheck {
    private final ClassLoader dependencies;
    private final String platform;

    PluginVersionCheck(ClassLoader dependencies, String platform) {
        this.dependencies = dependencies;
        this.platform = platform;
    }

    /**
     * Checks one port.
     *
     * @param binding the descriptors of the dependencies that bind it
     * @param boundHere whether this project binds it too, or binds a port that builds on it
     */
    void require(String key, List<Descriptor> binding, boolean boundHere) {
        List<Descriptor> related = new ArrayList<>(binding);
        for (Descriptor port : binding) {
            requireRuntime(key, port);
            port.list("dependency").stream()
                    .flatMap(below -> Descriptor.all(dependencies, below, platform).stream())
                    .filter(Descriptor::hasBindings)
                    .forEach(related::add);
        }
        List<String> others = related.stream()
                .filter(port -> !port.loader().equals(Optional.of(ShippedRuntime.LOADER)))
                .map(port -> port.jar().toString())
                .distinct()
                .toList();
        boolean mixed = related.stream().map(Descriptor::loader).distinct().count() > 1;
        if (!others.isEmpty() && (boundHere || mixed)) {
            throw rebuild("the bindings of " + key + " would mix versions of the plugin", others);
        }
    }

    /** A jar that depends on {@code nativeports-runtime} has no copy of it, and Maven keeps only one version of that. */
    private void requireRuntime(String key, Descriptor port) {
        boolean missing = port.loader()
                .filter(loader -> dependencies.getResource(loader.replace('.', '/') + ".class") == null)
                .isPresent();
        if (missing) {
            throw rebuild(
                    "the runtime that the bindings of " + key + " need is not on the class path",
                    List.of(port.jar().toString()));
        }
    }

    private static PortException rebuild(String problem, List<String> jars) {
        return new PortException(ErrorKind.BINDINGS_FAILED, problem)
                .evidence(
                        jars.stream().map(jar -> "another version built " + jar).toList())
                .hint("build " + String.join(" and ", jars) + " again with this version of the plugin");
    }
}
