package dev.nativeports.api;

import java.util.Locale;

/** What went wrong, as {@code report.json} names it. The ids are released interface: add, never rename. */
public enum ErrorKind {
    /** A request, parameter or property that cannot be understood. */
    INVALID_REQUEST,
    /** A JSON file that is malformed or breaks its format's rules. */
    INVALID_MANIFEST,
    /** Ports depend on each other in a circle. */
    CYCLE,
    /** Two versions of one port have no order. */
    INCOMPARABLE,
    MISSING_FEATURE,
    /** No registry is configured for the name. */
    NO_REGISTRY,
    NO_VERSION_ENTRY,
    NOT_IN_BASELINE,
    /** The registry has withdrawn the version of a port that the project would use. */
    WITHDRAWN,
    /** The port does not exist on the target platform. */
    UNSUPPORTED,
    /** No source could supply the library. */
    NOT_FOUND,
    /** A root or variable names a place that does not hold a usable library. */
    WRONG_LOCATION,
    /** The port has no {@code portfile.json}. */
    NO_PORTFILE,
    LICENSE_NOT_ACCEPTED,
    LOCK_DRIFT,
    /** Something is needed that only the network has, and the build is offline. */
    OFFLINE,
    DOWNLOAD_FAILED,
    HASH_MISMATCH,
    /** A key is demanded, and a file has no good signature by it. */
    BAD_SIGNATURE,
    BAD_ARCHIVE,
    BAD_BINARY,
    TOOL_MISSING,
    TOOL_FAILED,
    BINDINGS_FAILED,
    PACKAGING_FAILED,
    /** The file system refused a read or a write. */
    IO,
    /** A fault in the plugin. */
    INTERNAL;

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
