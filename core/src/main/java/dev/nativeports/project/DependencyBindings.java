package dev.nativeports.project;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.compile.JniGenerator;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.PortId;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.ship.DescriptorText;
import dev.nativeports.ship.ShipPolicy;
import dev.nativeports.store.CodeLocation;
import java.io.ByteArrayInputStream;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import nativeports.runtime.internal.BindingsBuild;
import nativeports.runtime.internal.Descriptor;
import nativeports.runtime.internal.Layout;
import org.jspecify.annotations.Nullable;

/** The ports that the project's dependencies bind. */
public final class DependencyBindings implements AutoCloseable {
    private final JavaNames names;
    private final ShipPolicy policy;
    private final URLClassLoader loader;
    private final Set<String> keys = new TreeSet<>();

    public DependencyBindings(JavaSettings java, ShipPolicy policy, Machine machine) {
        this.names = java.names();
        this.policy = policy;
        for (Path entry : java.dependencies()) {
            for (String file : new CodeLocation(entry).names(Descriptor.FOLDER)) {
                keys.add(file.split("/", -1)[0]);
                machine.watch(Files.isDirectory(entry) ? entry.resolve(Descriptor.FOLDER + file) : entry);
            }
            machine.list(entry.resolve(Descriptor.FOLDER));
        }
        loader = Io.get("read the class path", () -> JniGenerator.loader(java.dependencies()));
    }

    /**
     * The ports whose bindings need not be made again, since a dependency's meet the request on every target.
     *
     * @return by target, their descriptors by name
     */
    Map<Triplet, Map<String, Descriptor>> reusable(List<ProjectLibraries> targets) {
        Map<Triplet, Map<String, Descriptor>> found = new HashMap<>();
        Set<String> unfit = new HashSet<>();
        for (ProjectLibraries target : targets) {
            Map<String, Descriptor> descriptors = new TreeMap<>();
            found.put(target.triplet(), descriptors);
            for (ResolvedPort port :
                    keys.isEmpty() ? List.<ResolvedPort>of() : target.resolve().ports()) {
                if (port.id().triplet().equals(target.triplet())
                        && port.unsupported() == null
                        && port.port().hasPortfile()) {
                    Descriptor.all(
                                    loader,
                                    names.key(port.name()),
                                    target.triplet().jarPlatform())
                            .stream()
                            .findFirst()
                            .filter(descriptor -> !target.alters(port)
                                    && meets(descriptor, target.need(port))
                                    && isOfThePort(descriptor, port, target))
                            .ifPresentOrElse(
                                    descriptor -> descriptors.put(port.name(), descriptor),
                                    () -> unfit.add(port.name()));
                }
            }
        }
        // A library of ours asks for a dependency by its usual name or by a private one, and both sides must agree
        // which.
        for (ProjectLibraries target : keys.isEmpty() ? List.<ProjectLibraries>of() : targets) {
            List<ResolvedPort> ports = new ArrayList<>(target.resolve().ports());
            Collections.reverse(ports);
            for (ResolvedPort port : ports) {
                port.port().dependencies().stream()
                        .map(PortId::name)
                        .filter(below -> unfit.contains(port.name())
                                && isPortable(found.get(target.triplet()), below) != policy.portable())
                        .forEach(unfit::add);
            }
        }
        found.values().forEach(descriptors -> descriptors.keySet().removeAll(unfit));
        return found;
    }

    private static boolean isPortable(@Nullable Map<String, Descriptor> descriptors, String port) {
        Descriptor descriptor = descriptors == null ? null : descriptors.get(port);
        return descriptor != null && descriptor.has("portable");
    }

    /** Where it matters which port a library was made by, a dependency's library of the right version is not enough. */
    private static boolean isOfThePort(Descriptor descriptor, ResolvedPort port, ProjectLibraries target) {
        LibraryNeed need = target.need(port);
        Optional<Version> theirs = ClassPathAudit.portVersion(descriptor);
        SourceKind pinned = need.pin() == null ? null : need.pin().fallback();
        if (pinned != null && !descriptor.get("origin").equals(Optional.of(pinned.id()))) {
            return false;
        }
        if (need.portfile().refusesMachineCopies()) {
            return descriptor.has(BindingsBuild.ONLY_FROM)
                    && theirs.equals(Optional.of(port.port().version()));
        }
        // The machine's copy is the same whichever port found it, and a derived port has no version of its own.
        if (port.origin().isDerived() || descriptor.get("origin").equals(Optional.of(SourceKind.SYSTEM.id()))) {
            return true;
        }
        return (port.overridden() || pinned != null || need.range().namesPortVersion())
                ? theirs.equals(Optional.of(port.port().version()))
                : theirs.flatMap(version -> target.withdrawal(port, version)).isEmpty();
    }

    private boolean meets(Descriptor descriptor, LibraryNeed need) {
        // Bindings that name no loader save no errno.
        return descriptor.loader().isPresent()
                && (descriptor.hasBindings() || (need.portfile().bindings() == null && descriptor.isLoadable()))
                && need.range().contains(descriptor.get("version").orElse(null))
                && (need.pin() == null
                        || descriptor
                                .get("version")
                                .equals(Optional.of(need.pin().version())))
                // A program holds a library to the upper bounds of the descriptor that it finds.
                && (!need.range().hasCeiling()
                        || descriptor.has("bundled")
                        || DescriptorText.ceilings(need.range()).entrySet().stream()
                                .allMatch(
                                        bound -> descriptor.get(bound.getKey()).equals(Optional.of(bound.getValue()))))
                && descriptor.list("feature").containsAll(need.port().features())
                && need.sources().stream()
                        .anyMatch(source -> descriptor.get("origin").equals(Optional.of(source.id())))
                && !predates(descriptor, need.port().version())
                && need.root() == null
                && (need.linkage() == null
                        || descriptor.list("library").isEmpty() == (need.linkage() == Linkage.STATIC))
                && (!policy.portable() || descriptor.has("portable"))
                && (!policy.bundle().contains(need.name()) || descriptor.has("bundled"));
    }

    /** Whether a dependency has the same release from an earlier version of the port, which may lack a patch. */
    private static boolean predates(Descriptor descriptor, Version wanted) {
        return ClassPathAudit.portVersion(descriptor)
                .filter(theirs -> theirs.text().equals(wanted.text()) && theirs.portVersion() < wanted.portVersion())
                .isPresent();
    }

    /**
     * Fails where a program would: two jars bind one port, and the first cannot stand in for the second.
     *
     * @param made the bindings that this build made, those of reused ports too, since others build on them
     */
    void requireNoClash(Triplet target, List<InstalledPort> ports, Map<PortId, Bindings> made, Set<String> reused) {
        for (String key : keys) {
            List<Side> sides = new ArrayList<>();
            List<Descriptor> theirs = Descriptor.all(loader, key, target.jarPlatform()).stream()
                    .filter(Descriptor::hasBindings)
                    .toList();
            boolean boundHere = ports.stream()
                    .anyMatch(port -> made.containsKey(port.id())
                            && names.key(port.name()).equals(key));
            new PluginVersionCheck(loader, target.jarPlatform()).require(key, theirs, boundHere);
            if (theirs.size() + (boundHere ? 1 : 0) < 2) {
                continue;
            }
            theirs.forEach(
                    descriptor -> sides.add(new Side(descriptor.jar().toString(), BindingsBuild.of(descriptor))));
            for (InstalledPort port : ports) {
                Bindings bindings = made.get(port.id());
                if (bindings != null && names.key(port.name()).equals(key)) {
                    sides.add(reused.contains(port.name()) ? sides.size() : 0, own(key, port, bindings));
                }
            }
            for (int i = 1; i < sides.size(); i++) {
                List<String> reasons =
                        sides.get(0).bindings().conflictsWith(sides.get(i).bindings());
                if (!reasons.isEmpty()) {
                    throw new PortException(
                                    ErrorKind.BINDINGS_FAILED, "two jars would have different bindings of " + key)
                            .evidence("first: " + sides.get(0).jar())
                            .evidence("second: " + sides.get(i).jar())
                            .evidence(reasons)
                            .hint(BindingsBuild.REMEDY);
                }
            }
        }
    }

    /** The same for the jars alone. */
    public void requireNoClash(Triplet target) {
        requireNoClash(target, List.of(), Map.of(), Set.of());
    }

    private record Side(String jar, BindingsBuild bindings) {}

    private static Side own(String key, InstalledPort port, Bindings bindings) {
        Path file = bindings.classes()
                .resolve(Descriptor.folder(key, port.need().triplet().jarPlatform()) + Layout.FILE);
        byte[] text = Files.exists(file)
                ? Io.get("read " + file, () -> Files.readAllBytes(file))
                : Layout.HEADER.getBytes(StandardCharsets.UTF_8);
        Layout layout = Io.get("read " + file, () -> Layout.read(new ByteArrayInputStream(text)));
        return new Side(
                "this project's, with " + port.library().mainFile(),
                new BindingsBuild(
                        Objects.requireNonNullElse(port.library().version(), ""),
                        port.need().portfile().refusesMachineCopies()
                                ? port.need().port().version().portVersion()
                                : BindingsBuild.ANY_COPY,
                        layout));
    }

    @Override
    public void close() {
        Io.run("close the class path", loader::close);
    }
}
