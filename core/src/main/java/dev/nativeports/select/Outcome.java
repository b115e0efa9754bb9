package dev.nativeports.select;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.source.Offer;
import java.util.List;

/** What becomes of one port. */
public sealed interface Outcome {

    /** Selection stopped before it. */
    record Undecided() implements Outcome {}

    record Ready(InstalledPort port) implements Outcome {}

    /** A fallback comes next, with those of the dependencies that are on the machine already. */
    record ToInstall(Offer offer, List<InstalledPort> dependencies) implements Outcome {}

    record Disabled(Absence why) implements Outcome {}

    /** A build stops here. */
    record Failed(PortException failure) implements Outcome {}
}
