package dev.nativeports.api;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The parameters of the goals, for front ends that make their options from a table. Each {@link Goal} lists its own. */
public enum Parameter {
    PORTS(Kind.REQUESTS, "REQUEST", "The ports to use, such as 'cuda[nvcc]>=12', 'nccl?' or 'conda:libdeflate'."),
    OVERRIDES(
            Kind.LIST,
            "PORT=VERSION",
            "The versions of ports to use, such as hiredis=1.3.0#2, whatever the baseline is."),
    CONSTRAINTS(Kind.LIST, "BOUND", "Bounds such as 'hiredis>=1.0.1', for whichever of these ports is used."),
    SOURCES(Kind.LIST, "SOURCE", "The allowed sources, in order. Default: system,conda,apt,archive,build."),
    SEARCH_PATHS(Kind.LIST, "FOLDER", "Prefixes to try before the usual places."),
    CACHE(Kind.TEXT, "FOLDER", "The cache. Default: nativeports in the user's cache folder."),
    TRIPLET(Kind.TEXT, "TRIPLET", "The target, by vcpkg's name. Default: this machine, with shared libraries."),
    HOST_TRIPLET(Kind.TEXT, "TRIPLET", "The triplet of host dependencies."),
    TARGETS(
            Kind.LIST,
            "PLATFORM",
            "The platforms to put into one portable jar: x64-linux, arm64-linux, x64-linux-musl, x64-windows, x64-osx, arm64-osx."),
    PORTABLE("Carries every library that the bindings need beyond the C library."),
    PACKAGE_PREFIX(Kind.TEXT, "PACKAGE", "The Java package that the bindings go below. Default: nativeports."),
    TOOLCHAIN(Kind.TEXT, "NAME", "The compilers: system, zig, or the default, auto."),
    OVERLAY_PORTS(Kind.LIST, "FOLDER", "Folders of ports that beat every registry."),
    DEFAULT_REGISTRY(
            Kind.REGISTRIES,
            "FIELDS",
            "The registry for ports that no other claims, such as 'kind=maven;coordinates=com.acme:ports:7'."),
    REGISTRIES(
            Kind.REGISTRIES, "FIELDS", "A further registry, such as 'kind=filesystem;path=registry;packages=acme-*'."),
    LOCKED("Fails on any difference from nativeports.lock.json."),
    WITHOUT(Kind.LIST, "PORT", "Optional ports to do without."),
    ACCEPT_LICENSES(Kind.LIST, "ID", "The licence agreements that you accept."),
    BUNDLE(Kind.LIST, "PORT", "Ports whose libraries are shipped although they are left out by default."),
    BINARY_CACHE(Kind.TEXT, "ID::URL", "A Maven repository with built libraries and compiled bindings."),
    BINARY_CACHE_PUSH("Uploads to the binary cache."),
    SHARE_BINDINGS(Kind.LIST, "PORT", "Restricted ports whose bindings may be uploaded."),
    SHARE_LIBRARIES(Kind.LIST, "PORT", "Restricted ports whose libraries and bindings may be uploaded."),
    BINARY_CACHE_TRUSTED_KEYS(
            Kind.LIST, "KEY", "OpenPGP public keys, one of which must have signed each entry of the binary cache."),
    SIGNING_KEY_FILE(Kind.TEXT, "FILE", "The OpenPGP secret key that signs uploads. Default: NATIVEPORTS_SIGNING_KEY."),
    SIGNING_PASSPHRASE_FILE(Kind.TEXT, "FILE", "That key's passphrase. Default: NATIVEPORTS_SIGNING_PASSPHRASE."),
    MIRROR(Kind.TEXT, "ID::URL", "A Maven repository with everything that the lock file needs."),
    CONDA_CHANNEL(Kind.TEXT, "URL", "Your own copy of conda-forge."),
    SYMBOL_CEILINGS(
            Kind.LIST, "VERSION", "The newest versioned symbols that shipped binaries may need, such as GLIBC_2.28."),
    EXCLUDE_FILES(Kind.LIST, "PATTERN", "Data and plugins to leave out, such as 'share/proj/*.tif'."),
    SKIP_LOAD_CHECK("Ships libraries that lack a symbol, or do not load on this machine."),

    PORT(Kind.TEXT, "PORT", "The port to work on."),
    CLASSIFIERS("Moves each platform's native files into a jar of their own."),
    QUERY(Kind.TEXT, "WORDS", "Words that a port's name, description or features must all contain."),
    PLATFORMS(Kind.LIST, "TRIPLET", "The triplets to lock for. Default: this machine's, and those in the file."),
    PIN_LIBRARIES("Records each library's version and packages too. Default: as the file does."),
    VERIFY("Hashes every file, and removes damaged entries."),
    PRUNE("Removes what has not been used for 30 days, unless a limit is given."),
    MAX_AGE(Kind.TEXT, "AGE", "Removes what has not been used for this long, such as 12h, 30d or 8w."),
    MAX_SIZE(Kind.TEXT, "SIZE", "Removes the least recently used entries until the rest fits, such as 5G."),
    EXPORT_TO(
            Kind.TEXT,
            "FOLDER",
            "A new or empty folder, or an earlier export. Default: nativeports-prefix in the build directory."),
    MAINTAINER(Kind.TEXT, "NAME", "The maintainer, as 'Name <address>'. Default: DEBFULLNAME and DEBEMAIL."),
    REVISION(Kind.TEXT, "REVISION", "The packages' revision, which rpm calls the release."),
    MAIN_CLASS(Kind.TEXT, "CLASS", "The class that the application's launcher starts."),
    OUTPUT_TIMESTAMP(Kind.TEXT, "TIME", "The time of every file. Default: SOURCE_DATE_EPOCH, or else 2020."),
    INSTALL_PREFIX(Kind.TEXT, "FOLDER", "A folder such as /opt/acme that everything is installed below."),
    SUPERSEDES(Kind.LIST, "PORT=VERSION", "The distribution's versions that patched ports must sort above."),
    JAR(Kind.TEXT, "FILE", "A jar, war or zip file, or a folder of them."),
    FROM(Kind.TEXT, "START", "What to start from: pkgconfig:MODULE, conda:PACKAGE, apt:PACKAGE or folder:PATH."),
    PKG_CONFIG(Kind.TEXT, "MODULE", "The name of the library's pkg-config file."),
    HEADERS(Kind.LIST, "HEADER", "The headers to bind, as C code includes them."),
    LIBRARIES(Kind.LIST, "NAME", "The libraries to link, without prefix or suffix."),
    DEFINITIONS(Kind.LIST, "MACRO", "Macros that the headers demand, as NAME or NAME=value."),
    CPP("Binds the C++ API of a library that also has a C API."),
    PREFIX(Kind.TEXT, "FOLDER", "The folder in which the library is installed."),
    ARCHIVE(Kind.TEXT, "ARCHIVE", "A source or binary archive: a file, a URL or Maven coordinates."),
    GIT(Kind.TEXT, "REPOSITORY", "A git repository, as an address or a folder."),
    COMMIT(Kind.TEXT, "COMMIT", "A commit, tag or branch of that repository."),
    FORK(Kind.TEXT, "PORT", "A registry's port to copy, as NAME or NAME@VERSION."),
    PATCHES(Kind.LIST, "FILE", "Patches to add to that copy."),
    BUILD_OPTIONS(Kind.LIST, "OPTION", "Options for the library's own build."),
    MANIFEST(Kind.TEXT, "FILE", "A vcpkg.json to start from, or its folder."),
    LICENSE(Kind.TEXT, "SPDX", "The library's licence. Default: the one detected."),
    LIBRARY_VERSION(Kind.TEXT, "VERSION", "The port's version. Default: the library's."),
    REGISTRY(Kind.TEXT, "FOLDER", "The registry's folder, which holds ports/. Default: the project's."),
    CHECK("Changes nothing, and fails if the index and the ports disagree."),
    FORMAT("Rewrites a vcpkg.json that is not in vcpkg's standard form."),
    OVERWRITE("Replaces a version that is there with other content."),
    SKIP_VERSION_FORMAT_CHECK("Accepts a version-string that would fit a scheme with an order."),
    WITHDRAW(Kind.TEXT, "PORT@VERSION", "Withdraws recorded versions, with commas between them."),
    REASON(Kind.TEXT, "TEXT", "Why they are withdrawn."),
    COORDINATES(Kind.TEXT, "GROUP:ARTIFACT:VERSION", "The artifact to publish."),
    REPOSITORY(Kind.TEXT, "ID::URL", "The Maven repository to publish to."),
    DRY_RUN("Writes the zip file and the catalogue, and deploys nothing.");

    /** Those that every goal takes. */
    public static final List<Parameter> SHARED = List.copyOf(EnumSet.range(PORTS, SKIP_LOAD_CHECK));

    /** What a value looks like. Requests and registries may be written as {@link Fields}. */
    public enum Kind {
        SWITCH,
        TEXT,
        LIST,
        REQUESTS,
        REGISTRIES
    }

    private final Kind kind;
    private final String label;
    private final String description;
    private final String id;

    Parameter(String description) {
        this(Kind.SWITCH, "true|false", description);
    }

    Parameter(Kind kind, String label, String description) {
        this.kind = kind;
        this.label = label;
        this.description = description;
        this.id = Names.camel(name().toLowerCase(Locale.ROOT));
    }

    public static Optional<Parameter> named(String id) {
        return Stream.of(values()).filter(parameter -> parameter.id.equals(id)).findFirst();
    }

    /** The name in a build file, such as {@code searchPaths}. */
    public String id() {
        return id;
    }

    public Kind kind() {
        return kind;
    }

    /** What stands for a value in a help text. */
    public String label() {
        return label;
    }

    public String description() {
        return description;
    }
}
