package dev.nativeports.registry;

import dev.nativeports.net.Mirror;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.Version;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A set of ports with their versions. Nothing is read or fetched before it is asked for. */
public interface Registry {
    /** The registry in words, with no secret in them. */
    String label();

    /** The ports in the baseline. */
    Set<String> ports();

    Optional<Version> baseline(String port);

    List<VersionEntry> entries(String port);

    /** The first few of {@link #entries}, where those cost less than all. */
    default List<VersionEntry> newest(String port) {
        return entries(port);
    }

    PortRevision recipe(String port, VersionEntry entry);

    /** What a lock file records to get the same registry again, if the registry has such a thing. */
    default Optional<String> revision() {
        return Optional.empty();
    }

    /** The port's manifest at the baseline, if the registry can give it more cheaply than by {@link #recipe}. */
    default Optional<Manifest> preview(String port) {
        return Optional.empty();
    }

    /** Puts what a build needs of this revision into a Maven repository, if it needs the network at all. */
    default void copyTo(Mirror mirror) {}

    /** Asks the origin for newer entries. True if there may now be some. */
    default boolean refresh() {
        return false;
    }
}
