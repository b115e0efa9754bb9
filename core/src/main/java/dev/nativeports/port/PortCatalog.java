package dev.nativeports.port;

import dev.nativeports.port.manifest.SchemedVersion;
import dev.nativeports.port.manifest.Version;
import java.util.Optional;

/** The overlays and registries of a project, as resolution sees them. */
public interface PortCatalog {
    /** The overlay port of that name, which beats every registry. */
    Optional<PortRevision> overlay(String name);

    /** The port's version in its registry's baseline. It throws when there is none. */
    Version baseline(String name);

    /** The version that a {@code version>=} selects, found with no manifest read. It throws when there is none. */
    SchemedVersion minimum(String name, Version minimum);

    /** Exactly that version. It throws when the registry does not list it. */
    PortRevision load(String name, Version version);
}
