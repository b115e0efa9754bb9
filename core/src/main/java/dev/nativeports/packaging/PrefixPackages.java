package dev.nativeports.packaging;

import dev.nativeports.api.Application;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.packaging.deb.ToolchainPackages;
import dev.nativeports.packaging.spec.PackageSpec;
import dev.nativeports.packaging.spec.PackageSubject;
import dev.nativeports.prefix.FileTree;
import dev.nativeports.prefix.Prefix;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The runtime and development packages of a private prefix. They are named after the project, and provide no library to
 * the distribution's programs.
 */
final class PrefixPackages {

    private final Prefix prefix;
    private final @Nullable Application application;
    private final PackagingContext context;

    PrefixPackages(Prefix prefix, @Nullable Application application, PackagingContext context) {
        this.prefix = prefix;
        this.application = application;
        this.context = context;
    }

    List<PackageSpec> describe() {
        if (prefix.ports().isEmpty()) {
            return List.of();
        }
        PackageSubject subject = subject();
        String root = context.layout(null).root();
        String names = prefix.ports().stream().map(InstalledPort::name).collect(Collectors.joining(", "));
        PackageSpec runtime = new PackageSpec(
                subject,
                PackageSpec.Role.RUNTIME,
                subject.name() + "-libs",
                "native libraries",
                "This package has " + names + " in /" + root + ".",
                below(root, prefix.runtime()),
                Map.of(),
                Map.of(),
                needs());
        PackageSpec.Relation same = new PackageSpec.Relation(runtime, PackageSpec.Bound.SAME);
        context.needs().provide(prefix.libraries(), same);
        List<InstalledPort> ofTheSystem = prefix.ports().stream()
                .flatMap(port -> port.dependencies().stream())
                .filter(port -> port.installation() == null)
                .toList();
        return List.of(
                runtime,
                new PackageSpec(
                        subject,
                        PackageSpec.Role.DEVELOPMENT,
                        subject.name() + context.developmentSuffix(),
                        "development files",
                        "This package has the headers of " + names + ", and the files to link with.",
                        below(root, prefix.development()),
                        Map.of(),
                        Map.of(),
                        PackageSpec.Needs.ofHeaders(List.of(same), ofTheSystem)));
    }

    /** A tool's plugin may ask for a library that it can do without, so only what the ports load is required. */
    private PackageSpec.Needs needs() {
        PackageSpec.Needs needs = context.needs().of(prefix.binaries(), List.of());
        Set<String> loaded = prefix.ports().stream()
                .flatMap(port -> port.library().runtimeClosure().stream())
                .map(Library.Needed::soname)
                .collect(Collectors.toSet());
        Map<String, List<String>> required = new TreeMap<>(needs.libraries());
        required.keySet()
                .removeIf(soname -> !loaded.contains(soname)
                        && !needs.optional().contains(soname)
                        && ToolchainPackages.of(soname, List.of()).isEmpty());
        return new PackageSpec.Needs(needs.packages(), required, needs.optional(), needs.found(), List.of(), null);
    }

    /** With no project, the prefix gives the name and the last port the version. */
    private PackageSubject subject() {
        InstalledPort last = prefix.ports().get(prefix.ports().size() - 1);
        String name = DebianNames.packageName(
                application == null ? context.layout(null).root().replaceFirst(".*/", "") : application.artifactId());
        String licences = prefix.ports().stream()
                .map(port ->
                        Objects.requireNonNullElse(port.need().port().about().license(), "LicenseRef-unknown"))
                .distinct()
                .map(licence -> licence.contains(" OR ") ? "(" + licence + ")" : licence)
                .collect(Collectors.joining(" AND "));
        return new PackageSubject(
                name,
                application == null ? PortPackages.versionOf(last) : application.version(),
                1,
                context.processorOf(
                        name,
                        prefix.ports().stream()
                                .flatMap(port -> port.library().realLibraries().stream())
                                .map(LibraryFile::code)
                                .toList()),
                Map.of("name", name, "license", licences),
                Map.of(),
                Map.of(),
                null);
    }

    private static FileTree below(String root, FileTree files) {
        FileTree moved = new FileTree();
        moved.add(root + "/", files);
        return moved;
    }
}
