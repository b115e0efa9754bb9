package dev.nativeports.probe;

import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.ProbeSpec;
import dev.nativeports.process.Machine;
import dev.nativeports.toolchain.Toolchain;
import dev.nativeports.toolchain.Toolchains;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parameters of one probe for one library, and the caches that its steps share. */
final class ProbeQuery {

    private final Machine machine;
    private final Toolchains toolchains;
    private final LibraryNeed need;
    private final Map<String, ChosenLibrary> dependencies;
    private final @Nullable Path fallback;
    private final @Nullable String assumedVersion;
    private final WatchedFiles disk;
    private final FileScans scans;
    private final PortEnvironment variables;

    /**
     * @param fallback the folder in the cache that is being judged, which nothing of the install may lie outside
     * @param assumedVersion the version that the port pins for that fallback, which counts when its files state none
     */
    ProbeQuery(
            Machine machine,
            Toolchains toolchains,
            LibraryNeed need,
            Map<String, ChosenLibrary> dependencies,
            @Nullable Path fallback,
            @Nullable String assumedVersion,
            WatchedFiles disk,
            FileScans scans,
            PortEnvironment variables) {
        this.machine = machine;
        this.toolchains = toolchains;
        this.need = need;
        this.dependencies = dependencies;
        this.fallback = fallback;
        this.assumedVersion = assumedVersion;
        this.disk = disk;
        this.scans = scans;
        this.variables = variables;
    }

    /** The machine's own compiler for the target, if it has one. */
    Optional<Toolchain> machineToolchain() {
        return toolchains.find(target()).filter(tools -> !tools.isZig());
    }

    LibraryNeed need() {
        return need;
    }

    Map<String, ChosenLibrary> dependencies() {
        return dependencies;
    }

    @Nullable
    Path fallback() {
        return fallback;
    }

    @Nullable
    String assumedVersion() {
        return assumedVersion;
    }

    Machine machine() {
        return machine;
    }

    WatchedFiles disk() {
        return disk;
    }

    FileScans scans() {
        return scans;
    }

    PortEnvironment variables() {
        return variables;
    }

    PrefixLayout layout() {
        return new PrefixLayout(target());
    }

    ProbeSpec spec() {
        return need.portfile().probe();
    }

    Triplet target() {
        return need.triplet();
    }

    boolean isCross() {
        return !target().runsOn(toolchains.host());
    }

    /** Whether the library will be linked into a JNI library and loaded by a JVM. */
    boolean isForJava() {
        return need.portfile().bindings() != null;
    }

    /** The selected features that concern the probe, by name. */
    Map<String, ProbeSpec.Feature> features() {
        Map<String, ProbeSpec.Feature> selected = new TreeMap<>(spec().features());
        selected.keySet().retainAll(need.port().features());
        return selected;
    }

    /** The installs chosen for the dependencies, as far as they are on the machine yet. */
    List<Library> dependencyLibraries() {
        return dependencies.values().stream()
                .flatMap(choice -> Stream.ofNullable(choice.library()))
                .toList();
    }
}
