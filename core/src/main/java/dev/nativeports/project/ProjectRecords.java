package dev.nativeports.project;

import dev.nativeports.inventory.PortRecord;
import dev.nativeports.inventory.PortRecorder;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortId;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import nativeports.runtime.internal.Descriptor;

/** Describes a project's ports as its jar would have them, whether or not that is built. */
public final class ProjectRecords {
    private final ProjectTargets targets;
    private final Supplier<DependencyBindings> dependencies;
    private final JarContents jar;
    private final PortRecorder recorder;

    public ProjectRecords(
            ProjectTargets targets, Supplier<DependencyBindings> dependencies, JarContents jar, PortRecorder recorder) {
        this.targets = targets;
        this.dependencies = dependencies;
        this.jar = jar;
        this.recorder = recorder;
    }

    /**
     * One port on one target.
     *
     * @param platform as jars name it
     * @param named whether the project asks for the port itself
     * @param reused whether the jar leaves it out, because a dependency has it
     */
    public record Entry(PortRecord port, String platform, boolean named, boolean reused) {}

    /** Every target's, dependencies first. It installs what is missing. */
    public List<Entry> all() {
        Map<Triplet, Map<String, Descriptor>> reused;
        try (DependencyBindings others = dependencies.get()) {
            reused = others.reusable(targets.all());
        }
        targets.dispenseWith(reused);
        List<InstalledPorts> installed = targets.install(targets.all());
        Map<PortId, Map<String, Path>> carried = jar.carried(targets);
        List<Entry> entries = new ArrayList<>();
        for (InstalledPorts target : installed) {
            for (InstalledPort port : target.ports()) {
                Triplet triplet = port.need().triplet();
                entries.add(new Entry(
                        recorder.whole(port, carried.getOrDefault(port.id(), Map.of())),
                        triplet.jarPlatform(),
                        target.roots().contains(port.id()),
                        reused.getOrDefault(triplet, Map.of()).containsKey(port.name())));
            }
        }
        return entries;
    }
}
