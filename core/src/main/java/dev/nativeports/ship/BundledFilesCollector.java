package dev.nativeports.ship;

import dev.nativeports.api.Message;
import dev.nativeports.library.CarriedLibrary;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryLicences;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.RuntimeSpec;
import dev.nativeports.probe.Prober;
import dev.nativeports.process.Machine;
import dev.nativeports.ship.CarriedPrefix.Copy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which of a library's files go into the jar, and in what form. */
public final class BundledFilesCollector {

    private final ShipPolicy policy;
    private final LicenceRule rule;
    private final Prober prober;
    private final Machine machine;
    private final PrivateCopies copies;
    private final BundledCopies bundledCopies;
    private final CompanionFinder finder;
    private final LicenceTexts licences;
    private final MicrosoftRuntime microsoft;

    public BundledFilesCollector(
            ShipPolicy policy,
            LicenceRule rule,
            Prober prober,
            Machine machine,
            PrivateCopies copies,
            BundledCopies bundledCopies,
            CompanionFinder finder,
            LicenceTexts licences,
            MicrosoftRuntime microsoft) {
        this.policy = policy;
        this.rule = rule;
        this.prober = prober;
        this.machine = machine;
        this.copies = copies;
        this.bundledCopies = bundledCopies;
        this.finder = finder;
        this.licences = licences;
        this.microsoft = microsoft;
    }

    /**
     * What goes into the jar for one port.
     *
     * @param jni the JNI library, which may have been changed to fit it
     * @param originals the libraries that it carries, as the machine has them, by their names
     */
    record Collected(
            BundledFiles bundled,
            @Nullable Path jni,
            Map<String, Path> originals,
            List<String> lines,
            List<Message> warnings) {}

    /** {@code provided} are the libraries that the ports below this one carry. */
    Collected collect(InstalledPort port, @Nullable Path jni, Map<String, PrivateCopies.Provided> provided)
            throws IOException {
        policy.requirePermission(port);
        if (policy.portable()) {
            return portable(port, jni, provided);
        }
        if (!policy.carries(port)) {
            return withoutLibraries(port, jni, unrecognised(port));
        }
        Map<String, Path> libraries = installedLibraries(port);
        List<CarriedLibrary> forbidden = forbidden(port, libraries);
        if (!forbidden.isEmpty()) {
            return withoutLibraries(
                    port,
                    jni,
                    List.of(Message.of(
                            "the jar leaves out the libraries of " + port.name()
                                    + ", since not all are known to be free software: "
                                    + LicenceRule.described(forbidden, any -> true) + "; ",
                            LicenceRule.remedy(port))));
        }
        return bundled(port, jni, libraries);
    }

    private Collected bundled(InstalledPort port, @Nullable Path jni, Map<String, Path> libraries) throws IOException {
        Map<String, Path> plugins = PortableFiles.listedPlugins(port, machine);
        Map<String, Path> binaries = new TreeMap<>(libraries);
        binaries.putAll(plugins);
        Companions companions = finder.of(port, binaries);
        // Here libraries keep their names, and one that is opened by name may be among them.
        companions.plugins().keySet().removeIf(path -> libraries.containsKey(companions.fromHome(path)));
        Map<String, Path> data = withoutCompanions(port, PortableFiles.listedData(port, machine), companions);
        LicenceRule.Verdict verdict = rule.judge(port, judged(port, binaries, companions));
        LicenceTexts.Found texts = licences.of(port, withLinkedIn(port, binaries.values()));
        List<String> warnings = new ArrayList<>(verdict.warnings());
        warnings.addAll(port.installation() == null ? unlicensed(port, texts) : List.of());
        Map<String, String> aliases = LoadedLibraries.aliases(libraries);
        Map<String, Path> made = bundledCopies.of(port, libraries, aliases);
        Map<String, Path> madePlugins = bundledCopies.of(port, plugins);

        Map<String, Copy> beside = new TreeMap<>();
        Stream.of(made, madePlugins)
                .forEach(group -> group.forEach(
                        (name, copy) -> beside.put(name, new Copy(Objects.requireNonNull(binaries.get(name)), copy))));
        Map<String, Path> opened = new TreeMap<>(companions.plugins());
        companions.librariesOfTheInstall().forEach((name, file) -> opened.put(companions.home() + "/" + name, file));
        Map<String, Copy> inside = new TreeMap<>();
        bundledCopies
                .of(port, opened)
                .forEach((path, copy) -> inside.put(path, new Copy(Objects.requireNonNull(opened.get(path)), copy)));
        // A plugin may ask for a library by any of its names.
        aliases.forEach((alias, name) -> inside.put(companions.home() + "/" + alias, beside.get(name)));
        BundledFiles bundled = BundledFiles.of(port.library(), made, texts.texts())
                .withoutAliases(aliases)
                .with(madePlugins, data, CarriedPrefix.of(port, companions, beside, data, inside));
        return new Collected(
                bundled,
                jni,
                originals(port, binaries, companions),
                lines(port, verdict, companions),
                messages(port, warnings, companions));
    }

    /** Warns that a derived port is left out. A written port states that in its portfile, and needs no warning. */
    private static List<Message> unrecognised(InstalledPort port) {
        boolean derived = port.need().port().about().derived();
        return derived && port.installation() != null && !port.need().portfile().redistributable()
                ? List.of(Message.of(
                        "the jar leaves out the libraries of " + port.name() + ", since its licence ("
                                + LibraryLicences.stated(port).text() + ") is not known to be free; ",
                        LicenceRule.remedy(port)))
                : List.of();
    }

    /** Static libraries are still judged, since they are inside the JNI library. */
    private Collected withoutLibraries(InstalledPort port, @Nullable Path jni, List<Message> warnings)
            throws IOException {
        LicenceRule.Verdict verdict = rule.judge(port, LibraryLicences.archives(port));
        List<Message> all = new ArrayList<>(warnings);
        verdict.warnings().forEach(text -> all.add(Message.of(text)));
        all.addAll(LeftBehind.ofUnpacked(port, machine));
        return new Collected(
                BundledFiles.of(port.library(), Map.of(), FileSet.empty()), jni, Map.of(), verdict.lines(), all);
    }

    /** The shared libraries, and the static ones in place of the wrapper that was made of them. */
    private static Map<String, Path> judged(InstalledPort port, Map<String, Path> shared) {
        Map<String, Path> files = new TreeMap<>(shared);
        port.library().wrapper().ifPresent(wrapper -> files.remove(wrapper.loadedName()));
        files.putAll(LibraryLicences.archives(port));
        return files;
    }

    private static Map<String, Path> judged(InstalledPort port, Map<String, Path> shared, Companions companions) {
        Map<String, Path> files = judged(port, shared);
        files.putAll(companions.samples());
        return files;
    }

    /** The libraries that the jar would carry for a port, as the machine has them, by their names. Nothing is copied. */
    Map<String, Path> carried(InstalledPort port, @Nullable Path jni) throws IOException {
        Map<String, Path> all = new TreeMap<>();
        if (policy.portable()) {
            PortableFiles files = portableFiles(port, jni);
            all.putAll(files.libraries());
            all.putAll(files.plugins());
        } else if (policy.carries(port)) {
            all.putAll(installedLibraries(port));
            if (!forbidden(port, all).isEmpty()) {
                return Map.of();
            }
            all.putAll(PortableFiles.listedPlugins(port, machine));
        } else {
            return Map.of();
        }
        return originals(port, all, finder.of(port, all));
    }

    /** These libraries and the files of their companions' packages, each once, without the wrapper of a static library. */
    private static Map<String, Path> originals(InstalledPort port, Map<String, Path> libraries, Companions companions)
            throws IOException {
        Map<String, Path> all = new TreeMap<>(libraries);
        Set<Path> seen = new HashSet<>();
        for (Path file : libraries.values()) {
            seen.add(file.toRealPath());
        }
        Map<String, Path> more = companions.binaries();
        more.putAll(companions.samples());
        for (Map.Entry<String, Path> file : more.entrySet()) {
            if (seen.add(file.getValue().toRealPath())) {
                all.put(file.getKey(), file.getValue());
            }
        }
        port.library().wrapper().ifPresent(wrapper -> all.remove(wrapper.loadedName()));
        return all;
    }

    /** Those whose licences keep all of a port's libraries out of a jar that is not portable. */
    private List<CarriedLibrary> forbidden(InstalledPort port, Map<String, Path> libraries) {
        return port.library().wrapper().isPresent()
                ? List.of()
                : rule.forbidden(port, rule.identify(port, judged(port, libraries)));
    }

    List<String> idleExclusions() {
        return finder.idleExclusions();
    }

    private PortableFiles portableFiles(InstalledPort port, @Nullable Path jni) throws IOException {
        PortableFiles files = PortableFiles.of(port, jni, prober, machine);
        Triplet target = port.need().triplet();
        return target.isWindows() && policy.bundle().contains(port.name()) ? microsoft.addTo(files, target) : files;
    }

    /** The port's libraries, and the dependencies that were installed with them. System libraries are left out. */
    private Map<String, Path> installedLibraries(InstalledPort port) throws IOException {
        Installation installation = port.installation();
        Path home = (installation == null ? port.library().prefix() : installation.entry()).toRealPath();
        boolean shared = machine.systemPath("/usr").startsWith(home);
        Map<String, Path> own = LoadedLibraries.own(port.library());
        Map<String, Path> all = LoadedLibraries.needed(port.library());
        all.putAll(own);
        Map<String, Path> libraries = new TreeMap<>();
        for (Map.Entry<String, Path> library : all.entrySet()) {
            Path real = library.getValue().toRealPath();
            if (((installation == null || port.library().wrapper().isPresent()) && own.containsKey(library.getKey()))
                    || (real.startsWith(home) && !shared)) {
                libraries.put(library.getKey(), real);
            }
        }
        return libraries;
    }

    private Collected portable(InstalledPort port, @Nullable Path jni, Map<String, PrivateCopies.Provided> provided)
            throws IOException {
        PortableFiles files = portableFiles(port, jni);
        Map<String, Path> own = new TreeMap<>(files.libraries());
        own.keySet().removeAll(provided.keySet());
        own.putAll(files.plugins());
        Map<String, Path> linked = new TreeMap<>(files.libraries());
        linked.putAll(files.plugins());
        Companions companions = finder.of(port, linked);
        Map<String, Path> data = withoutCompanions(port, files.data(), companions);
        companions.libraries().forEach((name, file) -> {
            if (!provided.containsKey(name)) {
                own.put(name, file);
            }
        });
        LicenceRule.Verdict verdict = rule.judge(port, judged(port, own, companions));
        PrivateCopies.Copies made = copies.of(
                port,
                files.with(companions, provided.keySet()),
                jni,
                provided,
                companions.isEmpty() ? "" : companions.home());
        Map<String, Path> libraries = new TreeMap<>();
        Map<String, Copy> beside = new TreeMap<>();
        List<Path> originals = new ArrayList<>(files.plugins().values());
        files.libraries().forEach((name, file) -> {
            if (!provided.containsKey(name)) {
                String copy = Objects.requireNonNull(made.names().get(name));
                libraries.put(copy, made.folder().resolve(copy));
                beside.put(copy, new Copy(file, made.folder().resolve(copy)));
                originals.add(machine.watch(file));
            }
        });
        files.plugins()
                .forEach((name, file) ->
                        beside.put(name, new Copy(file, made.folder().resolve(name))));
        Map<String, Copy> inside = new LinkedHashMap<>();
        companions.libraries().forEach((name, file) -> {
            if (!provided.containsKey(name)) {
                String copy = Objects.requireNonNull(made.names().get(name));
                inside.put(
                        companions.home() + "/" + copy,
                        new Copy(file, made.folder().resolve(copy)));
                originals.add(machine.watch(file));
            }
        });
        companions
                .plugins()
                .forEach((path, file) -> inside.put(
                        path,
                        new Copy(
                                file,
                                made.folder().resolve(companions.fromHome(path)).normalize())));
        // Only what is loaded with the port can serve the ports above it.
        Map<String, String> names = new TreeMap<>(made.names());
        names.keySet().removeAll(companions.libraries().keySet());
        Map<String, Path> plugins = new TreeMap<>(files.plugins());
        plugins.replaceAll((name, file) -> made.folder().resolve(name));
        List<String> needed = new ArrayList<>(files.libraries().keySet());
        needed.removeAll(LoadedLibraries.own(port.library()).keySet());
        LicenceTexts.Found texts = licences.of(port, withLinkedIn(port, originals));
        List<String> warnings = new ArrayList<>(verdict.warnings());
        warnings.addAll(unlicensed(port, texts));
        if (!files.missing().isEmpty()) {
            warnings.add(port.name() + " needs " + String.join(", ", files.missing())
                    + " from the machine that runs it, since this one has none for "
                    + port.need().triplet() + " to carry");
        }
        Path relinked = jni == null ? null : made.folder().resolve(LoadedLibraries.name(jni));
        return new Collected(
                new BundledFiles(
                        libraries,
                        plugins,
                        data,
                        texts.texts(),
                        needed,
                        names,
                        CarriedPrefix.of(port, companions, beside, data, inside)),
                relinked != null && Files.exists(relinked) ? relinked : jni,
                originals(port, own, companions),
                lines(port, verdict, companions),
                messages(port, warnings, companions));
    }

    /**
     * Without what the project excludes, the lists of authorities, whose place the machine's can take, and what the port's variables now lead to among the
     * companions.
     */
    private Map<String, Path> withoutCompanions(InstalledPort port, Map<String, Path> listed, Companions companions) {
        Map<String, String> variables =
                RuntimeSpec.Carry.of(port.need().portfile()).environment();
        Map<String, Path> data = new TreeMap<>(listed);
        data.keySet().removeIf(finder::isExcluded);
        data.keySet().removeAll(companions.authorities());
        data.keySet().removeIf(path -> {
            List<String> leading = variables.entrySet().stream()
                    .filter(variable -> Companions.covers(variable.getValue(), "${folder}/" + path))
                    .map(Map.Entry::getKey)
                    .toList();
            return !leading.isEmpty()
                    && companions.data().containsKey(path)
                    && companions.variables().keySet().containsAll(leading);
        });
        return data;
    }

    private static List<String> lines(InstalledPort port, LicenceRule.Verdict verdict, Companions companions) {
        List<String> lines = new ArrayList<>(verdict.lines());
        companions
                .leftOut()
                .forEach((path, needed) ->
                        lines.add(port.name() + " leaves out the plugin " + path + ", which needs " + needed));
        return lines;
    }

    private List<Message> messages(InstalledPort port, List<String> texts, Companions companions) throws IOException {
        List<Message> messages = new ArrayList<>();
        texts.forEach(text -> messages.add(Message.of(text)));
        messages.addAll(companions.warnings());
        messages.addAll(LeftBehind.warnings(port, companions, machine));
        return messages;
    }

    /** A library that is linked statically is in the jar too, inside the JNI library. */
    private static List<Path> withLinkedIn(InstalledPort port, Collection<Path> files) throws IOException {
        List<Path> all = new ArrayList<>(files);
        port.library()
                .wrapper()
                .ifPresent(wrapper -> all.removeIf(file -> file.endsWith(LoadedLibraries.name(wrapper.code()))));
        port.library().libraries().stream()
                .filter(file -> file.runtime() == null && !file.isStub())
                .forEach(file -> all.add(file.link()));
        List<Path> real = new ArrayList<>();
        for (Path file : all) {
            real.add(file.toRealPath());
        }
        return real;
    }

    private static List<String> unlicensed(InstalledPort port, LicenceTexts.Found texts) {
        return texts.without().isEmpty()
                ? List.of()
                : List.of("the jar carries "
                        + texts.without().stream()
                                .map(LoadedLibraries::name)
                                .distinct()
                                .collect(Collectors.joining(", "))
                        + " for " + port.name()
                        + " with no licence text, since none was found: add it to your resources");
    }
}
