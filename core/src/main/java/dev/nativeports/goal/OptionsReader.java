package dev.nativeports.goal;

import dev.nativeports.api.Options;
import dev.nativeports.api.Syntax;
import dev.nativeports.lock.LockPlatform;
import dev.nativeports.lock.ProjectSpec;
import dev.nativeports.platform.CacheLocation;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.platform.UserPaths;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.Request;
import dev.nativeports.port.VersionRules;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.JavaSettings;
import dev.nativeports.registry.RegistrySettings;
import dev.nativeports.select.SourcePolicy;
import dev.nativeports.ship.ShipPolicy;
import dev.nativeports.signing.KeySource;
import dev.nativeports.signing.SigningSettings;
import dev.nativeports.source.conda.CondaChannel;
import dev.nativeports.toolchain.ToolchainChoice;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Parses the text of {@link Options} into {@link Settings}. */
final class OptionsReader {
    private OptionsReader() {}

    static Settings read(Options options, Machine machine, Syntax syntax) {
        Path base = options.baseDirectory();
        Function<String, Path> path = text -> UserPaths.resolve(base, text);
        Triplet host = Triplet.host();
        List<Request> requests = new RequestReader(base, syntax).read(options.ports());
        List<Target> targets =
                Target.hostFirst(options.targets().stream().map(Target::parse).toList());
        LockPlatform platform = new LockPlatform(
                targets.isEmpty()
                        ? Optional.ofNullable(options.triplet())
                                .map(Triplet::parse)
                                .orElse(host)
                        : targets.get(0).triplet(),
                Optional.ofNullable(options.hostTriplet()).map(Triplet::parse).orElse(host));
        RegistrySettings registries = new RegistrySettings(
                options.overlayPorts().stream().map(path).toList(), options.defaultRegistry(), options.registries());
        Path cache = Optional.ofNullable(options.cache())
                .map(path)
                .orElseGet(() -> CacheLocation.standard(host, machine.environment(), Machine.userHome()));
        return new Settings(
                new ProjectSpec(
                        base,
                        requests,
                        options.portsForOneRun(),
                        VersionRules.parse(options.overrides(), options.constraints()),
                        platform,
                        targets,
                        registries,
                        options.locked()),
                new BuildFolder(options.buildDirectory(), options.stateDirectory()),
                new SourcePolicy(
                        SourceKind.parse(options.sources()),
                        options.searchPaths().stream().map(path).toList(),
                        options.without(),
                        options.acceptLicenses(),
                        Optional.ofNullable(options.condaChannel())
                                .map(text -> CondaChannel.parse(text, path))
                                .orElse(null)),
                new ShipPolicy(
                        options.bundle(),
                        options.symbolCeilings(),
                        options.portable(),
                        options.excludeFiles(),
                        !options.skipLoadCheck()),
                JavaSettings.of(
                        Optional.ofNullable(options.packagePrefix())
                                .map(JavaNames::parse)
                                .orElse(JavaNames.DEFAULT),
                        options.classPath(),
                        options.runtimeJar()),
                Optional.ofNullable(options.toolchain())
                        .map(ToolchainChoice::parse)
                        .orElse(ToolchainChoice.AUTO),
                new Settings.Caches(
                        cache,
                        options.binaryCache(),
                        options.binaryCachePush(),
                        options.shareBindings(),
                        options.shareLibraries(),
                        options.binaryCacheTrustedKeys().stream()
                                .map(key -> KeySource.of(key, path))
                                .toList()),
                SigningSettings.of(options.signingKeyFile(), options.signingPassphraseFile(), path),
                options.mirror());
    }
}
