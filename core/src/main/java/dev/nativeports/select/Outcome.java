package dev.nativeports.select;

import dev.nativeports.api.PortException;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.source.FallbackOffer;
import java.util.List;

/** What a plan decides for one port. */
public sealed interface Outcome {

    /** Selection stopped before it. */
    record Undecided() implements Outcome {}

    record Ready(InstalledPort port) implements Outcome {}

    /** A fallback comes next, with those of the dependencies that are on the machine already. */
    record ToInstall(FallbackOffer offer, List<InstalledPort> dependencies) implements Outcome {}

    record Disabled(DisabledReason why) implements Outcome {}

    /** A build stops here. */
    record Failed(PortException failure) implements Outcome {}
}
