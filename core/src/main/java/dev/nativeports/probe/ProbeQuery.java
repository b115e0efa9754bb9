package dev.nativeports.probe;

import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.ProbeSpec;
import dev.nativeports.process.Machine;
import dev.nativeports.toolchain.Toolchains;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One question put to the probe, with the means to answer it.
 *
 * @param fallback the folder in the cache that is being judged, which nothing of the install may lie outside
 * @param assumedVersion the version that the port pins for that fallback, which counts when its files state none
 */
record ProbeQuery(
        Machine machine,
        Toolchains toolchains,
        LibraryNeed need,
        Map<String, ChosenLibrary> dependencies,
        @Nullable Path fallback,
        @Nullable String assumedVersion,
        WatchedFiles disk,
        FileScans scans,
        PortEnvironment variables) {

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
