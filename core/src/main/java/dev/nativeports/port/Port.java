package dev.nativeports.port;

import dev.nativeports.platform.Triplet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A port at its selected version.
 *
 * @param features {@code core} first, the rest sorted
 * @param license the manifest's SPDX expression
 * @param registry where the port came from, in words
 * @param minimums every threshold on the real library that the project or a depending port states
 * @param chain how it was reached, such as {@code [project, nccl, cuda]}
 * @param optional whether only optional requests lead here
 * @param unsupported why an optional port cannot exist on its triplet; for a required port that is an error instead
 * @param unsupportedFeatures the manifest's features that its triplet lacks, each with its {@code supports}
 */
public record Port(
        String name,
        Triplet triplet,
        String version,
        int portVersion,
        List<String> features,
        List<PortId> dependencies,
        String description,
        @Nullable String license,
        @Nullable String homepage,
        List<String> maintainers,
        String registry,
        PortFolder folder,
        List<String> minimums,
        List<String> chain,
        boolean optional,
        @Nullable String unsupported,
        Map<String, String> unsupportedFeatures) {

    /** A port all of whose features exist on its triplet. */
    public Port(
            String name,
            Triplet triplet,
            String version,
            int portVersion,
            List<String> features,
            List<PortId> dependencies,
            String description,
            @Nullable String license,
            @Nullable String homepage,
            List<String> maintainers,
            String registry,
            PortFolder folder,
            List<String> minimums,
            List<String> chain,
            boolean optional,
            @Nullable String unsupported) {
        this(
                name,
                triplet,
                version,
                portVersion,
                features,
                dependencies,
                description,
                license,
                homepage,
                maintainers,
                registry,
                folder,
                minimums,
                chain,
                optional,
                unsupported,
                Map.of());
    }

    public PortId id() {
        return new PortId(name, triplet);
    }
}
