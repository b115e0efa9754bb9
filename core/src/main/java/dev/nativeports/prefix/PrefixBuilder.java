package dev.nativeports.prefix;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryLicences;
import dev.nativeports.library.Tool;
import dev.nativeports.probe.Prober;
import dev.nativeports.process.Machine;
import dev.nativeports.ship.CompanionFinder;
import dev.nativeports.ship.Companions;
import dev.nativeports.ship.LicenceRule;
import dev.nativeports.ship.LicenceTexts;
import dev.nativeports.ship.LoadedLibraries;
import dev.nativeports.ship.PortableFiles;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.usage.UsageFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gathers ports into one prefix. */
public final class PrefixBuilder {

    private final Prober prober;
    private final LicenceRule rule;
    private final CompanionFinder companions;
    private final UsageFiles usage;
    private final Log log;
    private final Machine machine;

    public PrefixBuilder(
            Prober prober, LicenceRule rule, CompanionFinder companions, UsageFiles usage, Log log, Machine machine) {
        this.prober = prober;
        this.rule = rule;
        this.companions = companions;
        this.usage = usage;
        this.log = log;
        this.machine = machine;
    }

    public CompanionFinder companions() {
        return companions;
    }

    /** A prefix that may be moved, with the machine's own libraries too. */
    public Prefix movable(List<InstalledPort> ports, StagingFolder staging) throws IOException {
        return build(ports, null, null, staging);
    }

    /** A prefix for packages, which leave the machine's own libraries and its {@code trustStore} to the distribution. */
    public Prefix installedAt(String path, String trustStore, List<InstalledPort> ports, StagingFolder staging)
            throws IOException {
        return build(ports, path, trustStore, staging);
    }

    private Prefix build(
            List<InstalledPort> all, @Nullable String installedAt, @Nullable String trustStore, StagingFolder staging)
            throws IOException {
        List<InstalledPort> ports = all.stream()
                .filter(port -> installedAt == null || port.installation() != null)
                .filter(this::mayPassOn)
                .toList();
        Prefix prefix = new Prefix(ports, new FileTree(), new FileTree(), new ArrayList<>(), new TreeSet<>());
        BinaryCopies copies = new BinaryCopies(prefix, installedAt, staging, new HashMap<>());
        Predicate<Path> taken = file -> all.stream().noneMatch(port -> !ports.contains(port) && holds(port, file))
                && (installedAt == null || ports.stream().anyMatch(port -> holds(port, file)));

        requireDistinctHeaders(ports);
        // An install may hold another version of what is a port's own, and the port's must win.
        for (InstalledPort port : ports) {
            for (Map.Entry<String, Path> own :
                    LoadedLibraries.own(port.library()).entrySet()) {
                copies.library(port, own.getKey(), own.getValue());
            }
            addHeaders(port, copies, new PortHeaders(port, machine).reached());
        }
        Map<String, Library> libraries = new HashMap<>();
        for (InstalledPort port : ports) {
            addHeaders(port, copies, new PortHeaders(port, machine).all());
            List<Path> sources = addLoaded(port, copies, taken);
            List<Tool> tools = new PrefixTools(port, copies, machine, log).add();
            Map<String, Path> samples = trustStore == null ? Map.of() : addCompanions(port, copies, trustStore);
            Map<String, Path> shipped = new HashMap<>(copies.originalsOf(port));
            shipped.putAll(samples);
            judge(port, shipped);
            addLicences(prefix, port, sources);
            libraries.put(port.name(), new LinkTimeFiles(prefix, port, machine).add(tools));
        }
        if (!ports.isEmpty()) {
            new PrefixBuildFiles(prefix, copies, usage, machine).add(libraries);
            prefix.runtime().script(PrefixScript.PATH, PrefixScript.of(prefix));
        }
        return prefix;
    }

    /** Judges and logs the licences of the shared libraries that go along with a port, and of its static ones. */
    public void judge(InstalledPort port, Map<String, Path> shared) {
        Map<String, Path> files = new HashMap<>(shared);
        files.putAll(LibraryLicences.archives(port));
        LicenceRule.Verdict verdict = rule.judge(port, files);
        verdict.lines().forEach(log::info);
        verdict.warnings().forEach(log::warn);
        // A library that was built here holds the static ones below it.
        if (Redistribution.holdsStaticDependencies(port)) {
            port.allDependencies().forEach(below -> rule.judge(below, LibraryLicences.archives(below)));
        }
    }

    private boolean mayPassOn(InstalledPort port) {
        if (!port.need().portfile().redistributable()) {
            log.warn(port.name() + " is left out, because its binaries may not be redistributed");
            return false;
        }
        Redistribution.requireNoneLinkedInto(port);
        return true;
    }

    private static boolean holds(InstalledPort port, Path file) {
        Installation installation = port.installation();
        return installation != null
                ? PortHeaders.isOwn(installation, file)
                : LoadedLibraries.own(port.library()).values().stream()
                        .anyMatch(own -> Io.get("read " + file, () -> Files.isSameFile(own, file)));
    }

    /** Only a build from source is sure to hold nothing of another library's, where one copy would do for both. */
    private void requireDistinctHeaders(List<InstalledPort> ports) throws IOException {
        Map<String, Map.Entry<String, Path>> first = new HashMap<>();
        for (InstalledPort port : ports) {
            Map<String, Path> headers =
                    port.origin().equals(BuildSource.KIND) ? new PortHeaders(port, machine).reached() : Map.of();
            for (Map.Entry<String, Path> header : headers.entrySet()) {
                Map.Entry<String, Path> other = holds(port, header.getValue())
                        ? first.putIfAbsent(header.getKey(), Map.entry(port.name(), header.getValue()))
                        : null;
                if (other != null && Files.mismatch(other.getValue(), header.getValue()) >= 0) {
                    throw new PortException(
                                    ErrorKind.PACKAGING_FAILED,
                                    other.getKey() + " and " + port.name() + " each need their own " + header.getKey()
                                            + ", and a prefix can hold only one")
                            .evidence(other.getValue() + " differs from " + header.getValue())
                            .hint("rename one, or install it in a folder of its own below include");
                }
            }
        }
    }

    private static void addHeaders(InstalledPort port, BinaryCopies copies, Map<String, Path> headers)
            throws IOException {
        Prefix prefix = copies.prefix();
        for (Map.Entry<String, Path> header : headers.entrySet()) {
            if (!prefix.development().has(LinkTimeFiles.includePath(header.getKey()))) {
                prefix.development()
                        .file(LinkTimeFiles.includePath(header.getKey()), copies.relocated(port, header.getValue()));
            }
        }
    }

    /** Returns the real paths of the libraries that were taken. */
    private List<Path> addLoaded(InstalledPort port, BinaryCopies copies, Predicate<Path> taken) throws IOException {
        PortableFiles files = PortableFiles.of(port, null, prober, machine);
        List<Path> sources = new ArrayList<>();
        for (Map.Entry<String, Path> library : files.libraries().entrySet()) {
            if (taken.test(library.getValue())) {
                copies.library(port, library.getKey(), library.getValue());
                if (port.allDependencies().stream().noneMatch(below -> holds(below, library.getValue()))) {
                    sources.add(library.getValue().toRealPath());
                }
            }
        }
        for (Map.Entry<String, Path> plugin : files.plugins().entrySet()) {
            copies.file(port, BinaryCopies.libraryFolder(port) + "/" + plugin.getKey(), plugin.getValue());
        }
        for (Map.Entry<String, Path> data : files.data().entrySet()) {
            copies.file(port, BinaryCopies.flat(data.getKey()), data.getValue());
        }
        sources.add(port.library().mainFile().toRealPath());
        return sources.stream().distinct().toList();
    }

    /** The libraries name these by their fixed place. Returns the files that their licences are judged by. */
    private Map<String, Path> addCompanions(InstalledPort port, BinaryCopies copies, String trustStore)
            throws IOException {
        Companions found = companions.of(port, copies.originalsOf(port));
        found.warnings().forEach(warning -> log.warn(warning.text(log.syntax())));
        for (Map.Entry<String, Path> library : found.librariesOfTheInstall().entrySet()) {
            copies.library(port, library.getKey(), library.getValue());
        }
        for (Map.Entry<String, Path> plugin : found.plugins().entrySet()) {
            String name = found.fromHome(plugin.getKey());
            if (name.contains("/")) {
                copies.file(port, BinaryCopies.flat(plugin.getKey()), plugin.getValue());
            } else {
                copies.library(port, name, plugin.getValue());
            }
        }
        for (Map.Entry<String, Path> data : found.data().entrySet()) {
            copies.file(port, BinaryCopies.flat(data.getKey()), data.getValue());
        }
        found.authorities().forEach(path -> copies.prefix().runtime().link(path, trustStore));
        return found.samples();
    }

    private void addLicences(Prefix prefix, InstalledPort port, List<Path> sources) throws IOException {
        LicenceTexts.Found found = new LicenceTexts(machine).of(port, sources);
        UnaryOperator<String> path = name -> "share/licenses/" + port.name() + "/"
                + name.substring(LicenceTexts.FOLDER.length())
                        .replaceFirst("^files/(usr/)?(share/(licenses|doc)/)?", "");
        for (Map.Entry<String, Path> text : found.texts().files().entrySet()) {
            prefix.runtime().file(path.apply(text.getKey()), text.getValue());
        }
        found.texts().contents().forEach((name, text) -> prefix.runtime().bytes(path.apply(name), 0644, text));
        found.without()
                .forEach(
                        file -> log.warn("no licence text was found for " + file + ", which goes with " + port.name()));
    }
}
