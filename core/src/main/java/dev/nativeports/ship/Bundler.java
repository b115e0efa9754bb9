package dev.nativeports.ship;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.inventory.PortRecord;
import dev.nativeports.inventory.PortRecorder;
import dev.nativeports.library.DisabledPort;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.Port;
import dev.nativeports.toolchain.CommandLines;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import nativeports.runtime.internal.BindingsBuild;
import nativeports.runtime.internal.Descriptor;
import nativeports.runtime.internal.Layout;
import nativeports.runtime.internal.SmallPrefix;
import org.jspecify.annotations.Nullable;

/** Gathers what a project's jar needs for one target beside the bindings' classes, so that it runs with only JavaCPP. */
public final class Bundler {

    private final ShipPolicy policy;
    private final BundledFilesCollector collector;
    private final LinkerLibrary linker;
    private final PortRecorder recorder;
    private final JavaNames names;

    public Bundler(
            ShipPolicy policy,
            BundledFilesCollector collector,
            LinkerLibrary linker,
            PortRecorder recorder,
            JavaNames names) {
        this.recorder = recorder;
        this.policy = policy;
        this.collector = collector;
        this.linker = linker;
        this.names = names;
    }

    /**
     * One target's files.
     *
     * @param symbolFloors by port, the newest versioned symbol of each family that its files need, such as {@code GLIBC_2.34}
     * @param lines the licences of each port's libraries, and its size in a portable jar
     */
    public record Payload(
            FileSet files, Map<String, List<String>> symbolFloors, List<String> lines, List<Message> warnings) {}

    /**
     * For each port its descriptor, the record of its libraries, and its native files.
     *
     * @param bindings by port name; a port with usage files only has none, and a reused one only if another builds on it
     * @param reused the ports that a dependency's jar has already
     */
    public Payload payload(
            List<InstalledPort> ports,
            Map<String, Bindings> bindings,
            List<DisabledPort> disabled,
            Map<String, Descriptor> reused) {
        Payload payload = new Payload(FileSet.empty(), new TreeMap<>(), new ArrayList<>(), new ArrayList<>());
        Map<String, Map<String, PrivateCopies.Provided>> carried = new HashMap<>();
        Map<String, Map<String, Path>> libraries = new HashMap<>();
        List<String> withLinker = new ArrayList<>();
        for (InstalledPort port : ports) {
            Descriptor elsewhere = reused.get(port.name());
            if (elsewhere != null) {
                Map<String, String> privateNames = new TreeMap<>();
                elsewhere.map("original").forEach((name, soname) -> privateNames.put(soname, name));
                carried.put(
                        port.name(),
                        provided(
                                port,
                                privateNames,
                                elsewhere.get("contentHash").orElse(""),
                                elsewhere.get(SmallPrefix.HOME).orElse("")));
                continue;
            }
            Map<String, PrivateCopies.Provided> provided = new HashMap<>();
            port.allDependencies()
                    .forEach(below ->
                            carried.getOrDefault(below.name(), Map.of()).forEach(provided::putIfAbsent));
            List<InstalledPort> above =
                    ports.stream().filter(other -> dependsOn(other, port)).toList();
            Bindings own = bindings.get(port.name());
            ShippedPort shipped = own != null
                            || above.stream()
                                    .anyMatch(other ->
                                            bindings.containsKey(other.name()) && !reused.containsKey(other.name()))
                    ? Io.get(
                            "gather the files of " + port.name() + " for the jar",
                            () -> ship(port, own, provided, payload))
                    : new ShippedPort(
                            null, null, null, BundledFiles.of(port.library(), Map.of(), FileSet.empty()), Map.of());
            SymbolVersionCheck.enforce(port.name(), shipped.everyBinary(), policy.symbolCeilings());
            libraries.put(port.name(), shipped.bundled().libraries());
            if (policy.checksLoading()) {
                payload.warnings().addAll(checkSymbols(port, shipped.bundled(), libraries));
            }
            String hash = shipped.contentHash();
            carried.put(
                    port.name(),
                    provided(
                            port,
                            shipped.bundled().privateNames(),
                            hash,
                            shipped.bundled().prefix().home()));
            add(port, shipped, payload);
            payload.files()
                    .contents()
                    .put(
                            folder(port.need().port()) + PortRecord.FILE,
                            recorder.forJar(port, shipped.originals(), policy.portable(), hash)
                                    .bytes());
            if (shipped.linker() != null) {
                withLinker.add(names.key(port.name()));
            }
            DescriptorText text = new DescriptorText(names, policy.portable());
            MicrosoftRuntime.leftToTheMachine(shipped.everyBinary(), port.need().triplet())
                    .ifPresent(needed -> {
                        text.put("prerequisite", needed);
                        payload.warnings().add(MicrosoftRuntime.warning(port.name(), needed, policy));
                    });
            RestrictedFiles.mark(port, shipped.bundled(), text);
            for (InstalledPort below : port.dependencies()) {
                if (reused.containsKey(below.name())) {
                    addBuiltAgainst(port, below, bindings.get(below.name()), text, payload);
                }
            }
            payload.files()
                    .contents()
                    .put(
                            folder(port.need().port()) + Descriptor.FILE,
                            text.of(port, shipped, hash, own, !above.isEmpty()));
        }
        if (!withLinker.isEmpty()) {
            payload.files()
                    .contents()
                    .put(
                            Descriptor.linkerIndex(ShippedRuntime.PACKAGE),
                            String.join("\n", withLinker).getBytes(StandardCharsets.UTF_8));
        }
        for (DisabledPort port : disabled) {
            if (!reused.containsKey(port.port().name())) {
                payload.files()
                        .contents()
                        .put(
                                folder(port.port()) + Descriptor.DISABLED_FILE,
                                new DescriptorText(names, policy.portable()).of(port));
            }
        }
        return payload;
    }

    /** {@code libraries} has what each port so far carries. */
    private static List<Message> checkSymbols(
            InstalledPort port, BundledFiles bundled, Map<String, Map<String, Path>> libraries) {
        Map<String, Path> reachable = new HashMap<>();
        boolean whole = true;
        for (InstalledPort each : port.linkOrder()) {
            Map<String, Path> files = libraries.getOrDefault(each.name(), Map.of());
            files.forEach(reachable::putIfAbsent);
            whole &= !files.isEmpty() || LoadedLibraries.own(each.library()).isEmpty();
        }
        List<String> own = LoadedLibraries.own(port.library()).keySet().stream()
                .map(bundled::name)
                .toList();
        return new SymbolCheck(port.need().triplet(), reachable, whole)
                .enforce(port.name(), own, bundled.libraries().keySet());
    }

    /** Warnings of the exclusions that no payload so far had a use for. */
    public List<Message> idleExclusions() {
        return collector.idleExclusions().stream()
                .map(
                        entry -> Message.of(
                                Hint.parameter("excludeFiles"),
                                " has " + entry
                                        + ", which matches no data or plugin; give a path from the library's prefix, as the log shows them"))
                .toList();
    }

    public boolean isPortable() {
        return policy.portable();
    }

    /** Compiles the native linker ahead of {@link #payload}, which can then overlap with making the bindings. */
    public void prepare(Triplet target) {
        linker.obtain(target);
    }

    /** The libraries that the jar would carry for a port, as the machine has them, by their names. */
    public Map<String, Path> carried(InstalledPort port, @Nullable Path jni) {
        return Io.get("read the libraries of " + port.name(), () -> collector.carried(port, jni));
    }

    /** Records what a port was built against, so that the loader can tell if the dependency's jar was replaced. */
    private void addBuiltAgainst(
            InstalledPort port,
            InstalledPort below,
            @Nullable Bindings bindings,
            DescriptorText text,
            Payload payload) {
        String name = BindingsBuild.AGAINST + "." + names.key(below.name());
        text.put(name, Objects.requireNonNullElse(below.library().version(), ""));
        Path layout = bindings == null
                ? null
                : bindings.classes().resolve(folder(below.need().port()) + Layout.FILE);
        if (layout != null && Files.exists(layout)) {
            payload.files().files().put(folder(port.need().port()) + name, layout);
        }
    }

    private ShippedPort ship(
            InstalledPort port,
            @Nullable Bindings bindings,
            Map<String, PrivateCopies.Provided> provided,
            Payload payload)
            throws IOException {
        Triplet triplet = port.need().triplet();
        BundledFilesCollector.Collected collected =
                collector.collect(port, bindings == null ? null : bindings.jniLibrary(), provided);
        payload.lines().addAll(collected.lines());
        payload.warnings().addAll(collected.warnings());
        Path base = bindings == null
                ? null
                : bindings.classes()
                        .resolve("org/bytedeco/javacpp")
                        .resolve(triplet.jarPlatform())
                        .resolve(CommandLines.libraryFileName(triplet, "jnijavacpp"));
        return new ShippedPort(
                linker.obtain(triplet),
                collected.jni(),
                base != null && Files.exists(base) ? base : null,
                collected.bundled(),
                collected.originals());
    }

    private void add(InstalledPort port, ShippedPort shipped, Payload payload) {
        Map<String, Path> files = shipped.unpacked();
        FileSet others = FileSet.empty();
        others.add(shipped.bundled().licences());
        others.add(shipped.bundled().prefix().files());
        files.putAll(others.files());
        others.contents()
                .forEach((name, text) ->
                        payload.files().contents().put(folder(port.need().port()) + name, text));
        files.forEach(
                (name, file) -> payload.files().files().put(folder(port.need().port()) + name, file));
        payload.symbolFloors().put(port.name(), SymbolVersionCheck.of(shipped.everyBinary()));
        payload.lines().addAll(JarSizes.lines(port, files, shipped.bundled(), policy.portable()));
    }

    private Map<String, PrivateCopies.Provided> provided(
            InstalledPort port, Map<String, String> privateNames, String contentHash, String home) {
        Map<String, PrivateCopies.Provided> provided = new HashMap<>();
        String folder = names.key(port.name()) + "-" + contentHash + (home.isEmpty() ? "" : "/" + home);
        privateNames.forEach((soname, name) -> provided.put(soname, new PrivateCopies.Provided(name, folder)));
        return provided;
    }

    private static boolean dependsOn(InstalledPort upper, InstalledPort lower) {
        return upper.allDependencies().stream()
                .anyMatch(dependency -> dependency.name().equals(lower.name()));
    }

    private String folder(Port port) {
        return Descriptor.folder(names.key(port.name()), port.triplet().jarPlatform());
    }
}
