package dev.nativeports.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What all goals share, as the user wrote it. The names are those of the Maven plugin's parameters, and {@link Builder}
 * describes each. Blank text counts as absent, and a relative path starts at the project.
 *
 * @param baseDirectory the project's folder, or the working folder when there is no project
 * @param buildDirectory where output goes
 * @param stateDirectory where the engine notes which files it has written, outside what users copy as output
 */
public record Options(
        Path baseDirectory,
        Path buildDirectory,
        Path stateDirectory,
        List<PortRequest> ports,
        boolean portsForOneRun,
        List<String> overrides,
        List<String> constraints,
        List<String> sources,
        List<String> searchPaths,
        @Nullable String cache,
        @Nullable String triplet,
        @Nullable String hostTriplet,
        List<String> targets,
        boolean portable,
        @Nullable String packagePrefix,
        @Nullable String toolchain,
        List<String> overlayPorts,
        @Nullable RegistrySetting defaultRegistry,
        List<RegistrySetting> registries,
        boolean locked,
        List<String> without,
        List<String> acceptLicenses,
        List<String> bundle,
        @Nullable String binaryCache,
        boolean binaryCachePush,
        List<String> shareBindings,
        List<String> shareLibraries,
        List<String> binaryCacheTrustedKeys,
        @Nullable String signingKeyFile,
        @Nullable String signingPassphraseFile,
        @Nullable String mirror,
        @Nullable String condaChannel,
        List<String> symbolCeilings,
        List<String> excludeFiles,
        boolean skipLoadCheck,
        List<Path> classPath,
        @Nullable Path runtimeJar) {

    public Options {
        ports = List.copyOf(ports);
        overrides = words(overrides);
        constraints = words(constraints);
        sources = words(sources);
        searchPaths = words(searchPaths);
        cache = text(cache);
        triplet = text(triplet);
        hostTriplet = text(hostTriplet);
        targets = words(targets);
        packagePrefix = text(packagePrefix);
        toolchain = text(toolchain);
        overlayPorts = words(overlayPorts);
        registries = List.copyOf(registries);
        without = words(without);
        acceptLicenses = words(acceptLicenses);
        bundle = words(bundle);
        binaryCache = text(binaryCache);
        shareBindings = words(shareBindings);
        shareLibraries = words(shareLibraries);
        binaryCacheTrustedKeys = words(binaryCacheTrustedKeys);
        signingKeyFile = text(signingKeyFile);
        signingPassphraseFile = text(signingPassphraseFile);
        mirror = text(mirror);
        condaChannel = text(condaChannel);
        symbolCeilings = words(symbolCeilings);
        excludeFiles = words(excludeFiles);
        classPath = List.copyOf(classPath);

        if (!targets.isEmpty()) {
            if (triplet != null) {
                throw new PortException(ErrorKind.INVALID_REQUEST, "both targets and triplet are set")
                        .hint(
                                "keep targets for a jar that runs on several platforms, or triplet for one build of your own choice");
            }
            portable = true;
            // The machine's compiler would tie the jar to the machine's C library.
            toolchain = toolchain == null || toolchain.equals("auto") ? "zig" : toolchain;
        }
    }

    /** Options with every default, for the project in an absolute folder. */
    public static Builder builder(Path baseDirectory) {
        return new Builder(baseDirectory);
    }

    static @Nullable String text(@Nullable String value) {
        return value == null || value.isBlank() ? null : value.strip();
    }

    /** The items that are not blank, stripped. */
    static List<String> words(List<String> values) {
        return values.stream().flatMap(value -> Stream.ofNullable(text(value))).toList();
    }

    /** Collects options. */
    public static final class Builder {
        private final Path baseDirectory;
        private Path buildDirectory;
        private @Nullable Path stateDirectory;
        private List<PortRequest> ports = List.of();
        private boolean portsForOneRun;
        private List<String> overrides = List.of();
        private List<String> constraints = List.of();
        private List<String> sources = List.of();
        private List<String> searchPaths = List.of();
        private @Nullable String cache;
        private @Nullable String triplet;
        private @Nullable String hostTriplet;
        private List<String> targets = List.of();
        private boolean portable;
        private @Nullable String packagePrefix;
        private @Nullable String toolchain;
        private List<String> overlayPorts = List.of();
        private @Nullable RegistrySetting defaultRegistry;
        private List<RegistrySetting> registries = List.of();
        private boolean locked;
        private List<String> without = List.of();
        private List<String> acceptLicenses = List.of();
        private List<String> bundle = List.of();
        private @Nullable String binaryCache;
        private boolean binaryCachePush;
        private List<String> shareBindings = List.of();
        private List<String> shareLibraries = List.of();
        private List<String> binaryCacheTrustedKeys = List.of();
        private @Nullable String signingKeyFile;
        private @Nullable String signingPassphraseFile;
        private @Nullable String mirror;
        private @Nullable String condaChannel;
        private List<String> symbolCeilings = List.of();
        private List<String> excludeFiles = List.of();
        private boolean skipLoadCheck;
        private List<Path> classPath = List.of();
        private @Nullable Path runtimeJar;

        private Builder(Path baseDirectory) {
            this.baseDirectory = baseDirectory;
            this.buildDirectory = baseDirectory.resolve("target");
        }

        /** The default is {@code target} in the project. */
        public Builder buildDirectory(Path value) {
            buildDirectory = value;
            return this;
        }

        /** The default is {@code nativeports-state} in the build directory. */
        public Builder stateDirectory(Path value) {
            stateDirectory = value;
            return this;
        }

        /** The requests. With none, a {@code vcpkg.json} in the project names the ports. */
        public Builder ports(List<PortRequest> value) {
            ports = value;
            return this;
        }

        /** Whether the requests are from the command line, and so replace the dependencies of a {@code vcpkg.json}. */
        public Builder portsForOneRun(boolean value) {
            portsForOneRun = value;
            return this;
        }

        /** The versions of ports to use, each as {@code name=version#port-version}. */
        public Builder overrides(List<String> value) {
            overrides = value;
            return this;
        }

        /** Bounds such as {@code name>=1.0.1}, for whichever of these ports the project uses. */
        public Builder constraints(List<String> value) {
            constraints = value;
            return this;
        }

        /** The allowed sources, in order. The default is all. */
        public Builder sources(List<String> value) {
            sources = value;
            return this;
        }

        /** Extra prefixes, tried before the usual places. */
        public Builder searchPaths(List<String> value) {
            searchPaths = value;
            return this;
        }

        /** The cache folder. The default is in the platform's user cache folder. */
        public Builder cache(@Nullable String value) {
            cache = value;
            return this;
        }

        /** The target. The default is the host with shared libraries. */
        public Builder triplet(@Nullable String value) {
            triplet = value;
            return this;
        }

        /** The triplet of host dependencies. */
        public Builder hostTriplet(@Nullable String value) {
            hostTriplet = value;
            return this;
        }

        /** The platforms to put into one jar. */
        public Builder targets(List<String> value) {
            targets = value;
            return this;
        }

        /** Whether the jar carries every library that it needs. Targets imply it. */
        public Builder portable(boolean value) {
            portable = value;
            return this;
        }

        /** The Java package that the bindings go below. */
        public Builder packagePrefix(@Nullable String value) {
            packagePrefix = value;
            return this;
        }

        /** {@code system}, {@code zig} or {@code auto}. */
        public Builder toolchain(@Nullable String value) {
            toolchain = value;
            return this;
        }

        /** Folders of ports that beat every registry. */
        public Builder overlayPorts(List<String> value) {
            overlayPorts = value;
            return this;
        }

        /** The registry for ports that no other claims. */
        public Builder defaultRegistry(@Nullable RegistrySetting value) {
            defaultRegistry = value;
            return this;
        }

        /** Further registries. */
        public Builder registries(List<RegistrySetting> value) {
            registries = value;
            return this;
        }

        /** Whether any difference from the lock file is an error. */
        public Builder locked(boolean value) {
            locked = value;
            return this;
        }

        /** Optional ports to do without. */
        public Builder without(List<String> value) {
            without = value;
            return this;
        }

        /** The licence agreements that the user accepts. */
        public Builder acceptLicenses(List<String> value) {
            acceptLicenses = value;
            return this;
        }

        /** Ports whose libraries go into the jar although they are left out by default. */
        public Builder bundle(List<String> value) {
            bundle = value;
            return this;
        }

        /** A Maven repository, as {@code id::url}, with built libraries and bindings. */
        public Builder binaryCache(@Nullable String value) {
            binaryCache = value;
            return this;
        }

        /** Whether to upload to the binary cache. */
        public Builder binaryCachePush(boolean value) {
            binaryCachePush = value;
            return this;
        }

        /** Restricted ports whose bindings may be uploaded. */
        public Builder shareBindings(List<String> value) {
            shareBindings = value;
            return this;
        }

        /** Restricted ports, such as the team's own, whose libraries and bindings may be uploaded. */
        public Builder shareLibraries(List<String> value) {
            shareLibraries = value;
            return this;
        }

        /** OpenPGP public keys, as files or armoured text, one of which must have signed each entry. */
        public Builder binaryCacheTrustedKeys(List<String> value) {
            binaryCacheTrustedKeys = value;
            return this;
        }

        /** The OpenPGP secret key that signs what is published or pushed. The default is in a variable. */
        public Builder signingKeyFile(@Nullable String value) {
            signingKeyFile = value;
            return this;
        }

        /** A file with that key's passphrase. The default is in a variable. */
        public Builder signingPassphraseFile(@Nullable String value) {
            signingPassphraseFile = value;
            return this;
        }

        /** A Maven repository, as {@code id::url}, with everything that the lock file needs. */
        public Builder mirror(@Nullable String value) {
            mirror = value;
            return this;
        }

        /** The address of a copy of conda-forge. */
        public Builder condaChannel(@Nullable String value) {
            condaChannel = value;
            return this;
        }

        /** The newest versioned symbols that shipped binaries may need. */
        public Builder symbolCeilings(List<String> value) {
            symbolCeilings = value;
            return this;
        }

        /** Whether a jar may carry libraries that lack a symbol, or do not load on this machine. */
        public Builder skipLoadCheck(boolean value) {
            skipLoadCheck = value;
            return this;
        }

        /** Data and plugins to leave out, by their paths in the library's prefix. */
        public Builder excludeFiles(List<String> value) {
            excludeFiles = value;
            return this;
        }

        /** The jars and folders that the project is compiled against. Ports that they bind are not bound again. */
        public Builder classPath(List<Path> value) {
            classPath = value;
            return this;
        }

        /** The entry of the class path that is {@code nativeports-runtime}. Without one, the runtime's classes are copied. */
        public Builder runtimeJar(@Nullable Path value) {
            runtimeJar = value;
            return this;
        }

        /** Fails if two options contradict each other. */
        public Options build() {
            return new Options(
                    baseDirectory,
                    buildDirectory,
                    Objects.requireNonNullElse(stateDirectory, buildDirectory.resolve("nativeports-state")),
                    ports,
                    portsForOneRun,
                    overrides,
                    constraints,
                    sources,
                    searchPaths,
                    cache,
                    triplet,
                    hostTriplet,
                    targets,
                    portable,
                    packagePrefix,
                    toolchain,
                    overlayPorts,
                    defaultRegistry,
                    registries,
                    locked,
                    without,
                    acceptLicenses,
                    bundle,
                    binaryCache,
                    binaryCachePush,
                    shareBindings,
                    shareLibraries,
                    binaryCacheTrustedKeys,
                    signingKeyFile,
                    signingPassphraseFile,
                    mirror,
                    condaChannel,
                    symbolCeilings,
                    excludeFiles,
                    skipLoadCheck,
                    classPath,
                    runtimeJar);
        }
    }
}
