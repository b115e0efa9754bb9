package dev.nativeports.project;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.compile.JniGenerator;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.PortVersionBounds;
import dev.nativeports.port.VersionRules;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.registry.Registries;
import dev.nativeports.store.CodeLocation;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import nativeports.runtime.internal.BindingsBuild;
import nativeports.runtime.internal.Descriptor;
import org.jspecify.annotations.Nullable;

/**
 * Holds jars that are already built to the project's constraints and overrides, and to what its registries have withdrawn. Of several
 * builds of a port, a program loads the first on the class path, so that is the one that counts.
 */
public final class ClassPathAudit {
    private final VersionRules rules;
    private final Supplier<Registries> opener;
    private @Nullable Registries registries;

    /** The registries are opened once, and only if a jar has a port to ask about. */
    public ClassPathAudit(VersionRules rules, Supplier<Registries> opener) {
        this.rules = rules;
        this.opener = opener;
    }

    private Registries registries() {
        if (registries == null) {
            registries = opener.get();
        }
        return registries;
    }

    /** {@code fresh} is what this build has just made, which comes before the {@code jars}. */
    public void requireAllowed(Triplet target, List<Path> fresh, List<Path> jars) {
        forEachLoaded(target, fresh, jars, (name, build) -> {
            requireConstraints(name, build);
            // The machine's copy is the same whichever port found it.
            if (!build.get("origin").equals(Optional.of(SourceKind.SYSTEM.id()))) {
                portVersion(build).ifPresent(port -> requirePortVersion(name, port, build));
            }
        });
    }

    /** Fails if the project's jar is from other versions of its ports, and so would not run on the libraries packaged with it. */
    public static void requireCurrent(Triplet target, Path jar, List<InstalledPort> ports) {
        forEachLoaded(
                target,
                List.of(),
                List.of(jar),
                (name, build) -> portVersion(build)
                        .ifPresent(built -> ports.stream()
                                .filter(port -> port.name().equals(name)
                                        && !port.need().port().version().equals(built))
                                .findFirst()
                                .ifPresent(port -> {
                                    throw new PortException(
                                                    ErrorKind.PACKAGING_FAILED,
                                                    jar.getFileName() + " has another build of " + name)
                                            .evidence("it is from the port " + built + ", and these settings give "
                                                    + port.need().port().version())
                                            .hint("build the jar again, with the settings that the packages have");
                                })));
    }

    private static void forEachLoaded(
            Triplet target, List<Path> fresh, List<Path> jars, BiConsumer<String, Descriptor> check) {
        List<Path> withPorts = jars.stream().filter(JavaSettings::hasPorts).toList();
        Io.run("read the class path", () -> {
            try (URLClassLoader loader = JniGenerator.loader(
                    Stream.concat(fresh.stream(), withPorts.stream()).toList())) {
                withPorts.stream()
                        .flatMap(jar -> new CodeLocation(jar).names(Descriptor.FOLDER).stream())
                        .map(file -> file.split("/", -1)[0])
                        .distinct()
                        .sorted()
                        .forEach(key -> Descriptor.all(loader, key, target.jarPlatform()).stream()
                                .filter(build -> !build.has("disabled"))
                                .findFirst()
                                .ifPresent(build -> check.accept(JavaNames.portOf(key), build)));
            }
        });
    }

    private void requireConstraints(String name, Descriptor build) {
        String version = build.get("version").orElse(null);
        Version port = portVersion(build).orElseGet(() -> new Version(String.valueOf(version), 0));
        if (!rules.on(name).stream()
                .allMatch(bound ->
                        (bound.contains(version) || (bound.namesPortVersion() && build.has(BindingsBuild.ONLY_FROM)))
                                && PortVersionBounds.meets(port, bound))) {
            PortException failure = new PortException(
                            ErrorKind.NOT_FOUND,
                            "a dependency brings " + name + " "
                                    + Objects.requireNonNullElse(version, "of an unknown version")
                                    + ", which a constraint excludes")
                    .evidence("it is in " + build.jar()
                            + portVersion(build)
                                    .map(each -> ", from the port " + each)
                                    .orElse(""));
            throw rules.explain(name, failure).hint("use a version of that jar which was built with the constraint");
        }
    }

    private void requirePortVersion(String name, Version port, Descriptor build) {
        Version override = rules.overrides().get(name);
        if (override == null) {
            registries().withdrawalIfServed(name, port).ifPresent(reason -> {
                throw new PortException(ErrorKind.WITHDRAWN, name + " " + port + " is withdrawn: " + reason)
                        .evidence("it is in " + build.jar())
                        .hint("use a version of that jar which was built with another")
                        .hint(
                                "to use it all the same, put ",
                                Hint.field("override", name + "=" + port),
                                " in ",
                                Hint.field("overrides"));
            });
        } else if (!override.equals(port)) {
            throw new PortException(
                            ErrorKind.NOT_FOUND,
                            "a dependency brings the port " + name + " " + port + ", and an override names " + override)
                    .evidence("it is in " + build.jar())
                    .hint("build that jar again with the override, or request " + name
                            + " in a module that comes before it");
        }
    }

    /** The version of the port that a jar was built from. */
    static Optional<Version> portVersion(Descriptor build) {
        return build.get(BindingsBuild.PORT_VERSION).flatMap(Version::parse);
    }
}
