package dev.nativeports.port.portfile;

import java.util.Locale;

/** Where a library can come from, in the default order. */
public enum SourceKind {
    SYSTEM,
    CONDA,
    APT,
    ARCHIVE,
    BUILD;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
