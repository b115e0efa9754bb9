package dev.nativeports.packaging;

import dev.nativeports.api.Application;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.packaging.deb.DebFile;
import dev.nativeports.packaging.deb.DebianFormat;
import dev.nativeports.packaging.deb.DebianRelations;
import dev.nativeports.packaging.rpm.RpmFormat;
import dev.nativeports.packaging.spec.PackageFormat;
import dev.nativeports.packaging.spec.PackageSettings;
import dev.nativeports.packaging.spec.PackageSpec;
import dev.nativeports.platform.Distribution;
import dev.nativeports.platform.DpkgDatabase;
import dev.nativeports.platform.PackageRecords;
import dev.nativeports.platform.Triplet;
import dev.nativeports.prefix.PrefixBuilder;
import dev.nativeports.prefix.Redistribution;
import dev.nativeports.prefix.StagingFolder;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.source.apt.AptNames;
import dev.nativeports.source.apt.AptSource;
import dev.nativeports.source.build.BuildSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes the packages of a build, and writes them in one format. */
public final class Packager {

    private final Machine machine;
    private final Supplier<List<String>> aptNames;
    private final PrefixBuilder prefixes;
    private final Log log;
    private final PackageSettings settings;

    public Packager(
            Machine machine,
            Supplier<List<String>> aptNames,
            PrefixBuilder prefixes,
            Log log,
            PackageSettings settings) {
        this.machine = machine;
        this.aptNames = aptNames;
        this.prefixes = prefixes;
        this.log = log;
        this.settings = settings;
    }

    /** The formats. */
    public enum Kind {
        DEB,
        RPM
    }

    /**
     * Returns the files written to {@code folder}.
     *
     * @param ports each after those that it depends on
     * @param triplet theirs, which selects the native files of a jar that has several platforms'
     * @param oneOfSeveral whether other architectures' packages go into the same folder
     */
    public List<Path> write(
            Kind kind,
            List<InstalledPort> ports,
            Triplet triplet,
            boolean oneOfSeveral,
            @Nullable Application application,
            Path folder) {
        settings.supersedes().keySet().stream()
                .filter(name -> ports.stream()
                        .anyMatch(port ->
                                port.name().equals(name) && port.patches().isEmpty()))
                .forEach(name -> log.warn(log.spell(
                        Hint.parameter("supersedes"), " does nothing for " + name + ", whose library is not patched")));
        List<String> names = ports.stream().map(InstalledPort::name).toList();
        settings.supersedes().keySet().stream()
                .filter(name -> !names.contains(name))
                .forEach(name -> Nearest.to(name, names)
                        .ifPresent(near -> log.warn(log.spell(
                                Hint.parameter("supersedes"), " names " + name + "; did you mean " + near + "?"))));
        try (StagingFolder staging = StagingFolder.in(folder)) {
            Commands commands = new Commands(machine, log);
            PackageFormat format = switch (kind) {
                case DEB ->
                    new DebianFormat(
                            new DebianRelations(
                                    new DpkgDatabase(machine),
                                    aptNames,
                                    new AptNames(machine, commands)::versions,
                                    log),
                            new DebFile(staging, folder, settings),
                            log,
                            settings);
                case RPM ->
                    new RpmFormat(
                            new Distribution(machine),
                            new PackageRecords(machine, commands),
                            staging,
                            folder,
                            settings);
            };
            PackagingContext context = new PackagingContext(
                    settings,
                    format,
                    new PackageDependencies(ports),
                    oneOfSeveral ? triplet.architecture() : null,
                    staging);
            String prefix = settings.installPrefix();
            List<PackageSpec> specs = new ArrayList<>(
                    prefix == null
                            ? ofEachPort(withOwnPackages(ports, kind, application), context, format)
                            : new PrefixPackages(
                                            prefixes.installedAt(prefix, format.trustStore(), ports, staging),
                                            application,
                                            context)
                                    .describe());
            warnOfRivals(prefix == null ? specs : List.of(), format);
            if (application != null
                    && (application.jar() != null || !application.dependencies().isEmpty())) {
                specs.add(new ApplicationPackage(application, ports, context, staging, log).describe(triplet));
            }
            List<Path> written = new ArrayList<>();
            for (PackageSpec spec : specs) {
                written.add(format.write(spec, context.layout(null).root()));
            }
            removeOtherVersions(written);
            return written;
        } catch (IOException e) {
            throw PortException.io("write packages to " + folder, e);
        }
    }

    /** After a rollback, a command that installs every package of the folder would choose the withdrawn one. */
    private void removeOtherVersions(List<Path> written) throws IOException {
        for (Path file : written) {
            try (Stream<Path> siblings = Files.list(file.resolveSibling(""))) {
                for (Path other : siblings.filter(each ->
                                !written.contains(each) && withoutVersion(each).equals(withoutVersion(file)))
                        .toList()) {
                    Files.delete(other);
                    log.info("removed the earlier " + other.getFileName());
                }
            }
        }
    }

    private static String withoutVersion(Path file) {
        return String.valueOf(file.getFileName())
                .replaceFirst("_[^_]+(?=_[^_]+[.]deb$)|-[^-]+-[^-]+(?=[.][^.]+[.]rpm$)", "/");
    }

    /** What is left out here stays in the application's package, as it is in the jar. */
    private List<InstalledPort> withOwnPackages(
            List<InstalledPort> ports, Kind kind, @Nullable Application application) {
        List<InstalledPort> packaged = new ArrayList<>();
        for (InstalledPort port : ports) {
            // The project's own code has no version, so a package of it would never be upgraded.
            boolean ownCode =
                    port.need().port().about().derived() && port.origin().equals(BuildSource.KIND);
            if (kind == Kind.DEB && port.origin().equals(AptSource.KIND)) {
                log.info(port.name()
                        + " gets no package, because a copy of the distribution's could hold back its updates");
            } else if (!ownCode || application == null) {
                packaged.add(port);
            }
        }
        return packaged;
    }

    private List<PackageSpec> ofEachPort(List<InstalledPort> ports, PackagingContext context, PackageFormat format)
            throws IOException {
        List<PackageSpec> specs = new ArrayList<>();
        Map<String, PackageSpec> development = new HashMap<>();
        for (InstalledPort port : ports) {
            Installation installation = port.installation();
            if (installation != null && !port.need().portfile().redistributable()) {
                log.warn(
                        port.name()
                                + " gets no package, because its binaries may not be redistributed; if they may, set \"redistributable\" in its port");
            } else if (installation != null) {
                Redistribution.requireNoneLinkedInto(port);
                PortPackages packages = new PortPackages(
                        port,
                        installation,
                        context,
                        new PatchedVersions(format, settings, log),
                        prefixes.companions(),
                        machine);
                prefixes.judge(port, packages.sharedLibraries());
                specs.addAll(packages.describe(development));
                development.put(port.name(), specs.get(specs.size() - 1));
            }
        }
        return specs;
    }

    private void warnOfRivals(List<PackageSpec> specs, PackageFormat format) {
        Set<String> warned = new HashSet<>();
        for (PackageSpec spec : specs) {
            format.rival(spec)
                    .filter(rival -> warned.add(spec.subject().name()))
                    .ifPresent(rival -> log.warn(spec.name()
                            + (rival.equals(spec.name())
                                    ? " would replace the distribution's package of that name, for every program"
                                    : " has files of the distribution's " + rival
                                            + ", and cannot be installed beside it")
                            + log.spell(
                                    "; to keep both, set ",
                                    Hint.parameter("installPrefix"),
                                    " to a folder such as /opt/NAME")));
        }
    }
}
