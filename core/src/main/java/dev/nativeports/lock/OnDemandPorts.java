package dev.nativeports.lock;

import dev.nativeports.api.Message;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.Request;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the ports that requests such as {@code pkgconfig:libzstd} stand for. */
public interface OnDemandPorts {
    /**
     * What a lock file keeps of a derived port. It is the same on every machine, unlike the port's files.
     *
     * @param sources a portfile's section; absent when the machine or the project supplies the library
     */
    record Pins(
            String version,
            List<Download> downloads,
            @Nullable JsonValue sources) {
        public static final Pins NONE = new Pins("0", List.of(), null);
    }

    /**
     * The ports that a derived one could depend on.
     *
     * @param known the names that the registries have
     * @param requests the project's, but for those whose ports are being derived
     * @param resolver resolves requests for this build's target, as the lock file allows
     */
    record OtherPorts(Set<String> known, List<Request> requests, Function<List<Request>, PortGraph> resolver) {}

    /** A port, and what the user should know about it. */
    record Derived(PortRevision port, List<String> warnings, HeaderUse headers) {}

    /**
     * By which derived ports find that they use each other. Each header goes by its path below {@code include}.
     *
     * @param borrowed the headers of other libraries that its C++ headers include
     */
    record HeaderUse(List<String> own, List<String> borrowed) {
        public static final HeaderUse NONE = new HeaderUse(List.of(), List.of());
    }

    /**
     * The port for this build's target.
     *
     * @param locked the sources that the lock file has for it
     */
    Derived derive(Request request, @Nullable JsonValue locked, OtherPorts others);

    /**
     * The same port, which also depends on the project's ports whose headers it borrows.
     *
     * @param siblings the other derived ports, as {@link #derive} gave them
     */
    Derived joined(Derived port, List<Derived> siblings, OtherPorts others);

    /** Finds out whether the port's headers need further packages, so that {@link #pin} includes them. It may install. */
    void findPackages(Request request, OtherPorts others);

    /** The {@code kept} sources, with new pins for those of the platforms that they lack. */
    Pins pin(Request request, @Nullable JsonValue kept, List<Triplet> platforms, OtherPorts others);

    /** Hints on what to write in place of a name that no registry has. It downloads nothing. */
    List<Message> alternatives(String name);
}
