package dev.nativeports.api;

import static dev.nativeports.api.Parameter.*;

import java.util.List;
import java.util.Locale;

/** The goals, for front ends that make their commands from a table. Of two that run in one build, the one listed first goes first. */
public enum Goal {
    NEW(
            "Writes a port into ports/, from an installed library, a package, an archive or a git repository.",
            PORT,
            FROM,
            PKG_CONFIG,
            HEADERS,
            LIBRARIES,
            DEFINITIONS,
            CPP,
            PREFIX,
            ARCHIVE,
            GIT,
            COMMIT,
            FORK,
            PATCHES,
            BUILD_OPTIONS,
            MANIFEST,
            LICENSE,
            LIBRARY_VERSION),
    PIN("Solves the conda entries of your ports again, and writes the pins into their portfiles.", PORT),
    LINT("Checks your ports without installing them.", PORT),
    TEST_PORT("Installs your ports from each source, binds them and runs their examples.", PORT),
    ADD_VERSION(
            "Records the current versions of a registry's ports in its index.",
            PORT,
            REGISTRY,
            CHECK,
            FORMAT,
            OVERWRITE,
            SKIP_VERSION_FORMAT_CHECK,
            WITHDRAW,
            REASON),
    PUBLISH(
            "Deploys a registry as a Maven artifact, and writes its catalogue.",
            REGISTRY,
            COORDINATES,
            REPOSITORY,
            OVERWRITE,
            DRY_RUN),
    LOCK("Writes or updates nativeports.lock.json.", PORT, PLATFORMS, PIN_LIBRARIES),
    MIRROR("Copies everything that the lock file needs into the mirror."),
    RESOLVE("Selects port versions and features."),
    PLAN("Says which copy of each library would be used, and why."),
    INSTALL("Finds or installs each library, and writes files for CMake and pkg-config."),
    BIND("Finds or installs each library, and generates its bindings."),
    TREE("Draws the port graph, with versions, features and origins."),
    USAGE("Prints how to use ports from Java, CMake and pkg-config.", PORT),
    DOCTOR("Shows the compilers, the package clients, and each copy of a library with its verdict."),
    SEARCH("Finds ports by name and description.", QUERY),
    OUTDATED("Shows the versions that are used, locked and available."),
    EXPORT("Writes the ports and all that they load into one prefix, which may be moved.", EXPORT_TO),
    DEB("Writes Debian packages.", MAINTAINER, REVISION, MAIN_CLASS, OUTPUT_TIMESTAMP, INSTALL_PREFIX, SUPERSEDES),
    RPM("Writes RPM packages.", MAINTAINER, REVISION, MAIN_CLASS, OUTPUT_TIMESTAMP, INSTALL_PREFIX, SUPERSEDES),
    SBOM("Writes a CycloneDX list of the native libraries."),
    INSPECT("Lists the native libraries in a jar, with version, source and licence.", JAR),
    CACHE("Shows the cache's size, and verifies or prunes it.", VERIFY, PRUNE, MAX_AGE, MAX_SIZE);

    private final String summary;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Parameter> parameters;

    Goal(String summary, Parameter... parameters) {
        this.summary = summary;
        this.parameters = List.of(parameters);
    }

    /** Such as {@code test-port}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String summary() {
        return summary;
    }

    /** Those beside {@link Parameter#SHARED}. */
    public List<Parameter> parameters() {
        return parameters;
    }

    /** Whether it leaves a {@code report.json}, even when it fails. */
    public boolean writesReport() {
        return this == RESOLVE || this == PLAN || this == INSTALL || this == BIND;
    }

    /** Whether it is run for what it prints. */
    public boolean prints() {
        return switch (this) {
            case RESOLVE, PLAN, TREE, USAGE, DOCTOR, SEARCH, OUTDATED, INSPECT, CACHE -> true;
            default -> false;
        };
    }

    /** Whether it is about the project's jar and that jar's dependencies, so that the project needs no port. */
    public boolean ships() {
        return this == DEB || this == RPM || this == SBOM;
    }

    /** Whether it is about the ports that a project requests. */
    public boolean needsRequests() {
        return switch (this) {
            case LOCK, MIRROR, RESOLVE, PLAN, INSTALL, BIND, TREE, USAGE, DOCTOR, OUTDATED, EXPORT -> true;
            default -> false;
        };
    }
}
