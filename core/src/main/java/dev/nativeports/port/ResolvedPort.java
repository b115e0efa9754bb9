package dev.nativeports.port;

import dev.nativeports.diagnostic.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A port with its place in a project's graph.
 *
 * @param overridden whether an override chose its version
 * @param minimums every threshold on the real library that the project or a depending port states
 * @param chain how it was reached, such as {@code [project, nccl, cuda]}
 * @param optional whether only optional requests lead here
 * @param unsupported why an optional port cannot exist on its triplet; for a required port that is an error instead
 * @param pin the library that the lock file has for it
 */
public record ResolvedPort(
        Port port,
        PortOrigin origin,
        boolean overridden,
        List<String> minimums,
        List<String> chain,
        boolean optional,
        @Nullable Unsupported unsupported,
        @Nullable LibraryPin pin) {

    /**
     * A {@code supports} expression that does not hold.
     *
     * @param subject the port or feature that has it, such as {@code cuda[nvrtc]:arm64-osx}
     */
    public record Unsupported(String subject, String expression) implements Reason {
        @Override
        public String text() {
            return subject + " supports only \"" + expression + "\"";
        }
    }

    public ResolvedPort asOptional() {
        return new ResolvedPort(port, origin, overridden, minimums, chain, true, unsupported, pin);
    }

    public ResolvedPort pinnedTo(@Nullable LibraryPin other) {
        return new ResolvedPort(port, origin, overridden, minimums, chain, optional, unsupported, other);
    }

    public PortId id() {
        return port.id();
    }

    public String name() {
        return port.name();
    }
}
