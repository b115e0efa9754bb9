package dev.nativeports.resolve;

import dev.nativeports.port.PortId;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.manifest.Manifest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A port on one triplet during resolution, with the features and minimum versions requested of it. */
final class PortNode {
    final PortId id;
    final DependencyChain chain;

    /** The version that the node started from. */
    final PortRevision first;

    /** Whether an overlay or an override fixes the version. */
    final boolean pinned;

    /** Each version taken into account, with the features whose dependencies it has applied. */
    final IdentityHashMap<PortRevision, Set<String>> considered = new IdentityHashMap<>(2);

    /** The keys of {@link #considered}, in a repeatable order. */
    final List<PortRevision> versions = new ArrayList<>();

    final Set<String> requested = new TreeSet<>(Set.of(Manifest.CORE));
    PortRevision selected;
    boolean defaults;

    PortNode(PortId id, DependencyChain chain, PortRevision first, boolean pinned) {
        this.id = id;
        this.chain = chain;
        this.first = first;
        this.pinned = pinned;
        this.selected = first;
        consider(first);
    }

    boolean isOverridden() {
        return pinned && !first.origin().overlay();
    }

    void consider(PortRevision revision) {
        if (considered.putIfAbsent(revision, new HashSet<>()) == null) {
            versions.add(revision);
        }
    }

    /** The wanted features that a version has, sorted. */
    Set<String> features(PortRevision revision, TargetAndHost platforms) {
        Set<String> wanted = new TreeSet<>(requested);
        if (defaults) {
            wanted.addAll(platforms.names(revision.manifest().defaultFeatures(), id.triplet()));
        }
        wanted.retainAll(revision.manifest().features().keySet());
        return wanted;
    }
}
