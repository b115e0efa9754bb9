package dev.nativeports.derive.start;

import dev.nativeports.api.PortException;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.lock.OnDemandPorts;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.port.Request;
import dev.nativeports.source.conda.CondaQuery;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A conda package as a request asks for it.
 *
 * @param range bounds on the package's version
 * @param more the specs of further packages, which may also choose a build
 * @param gpuToolkit the project's bounds on the GPU toolkit; absent if it has none
 */
public record CondaRequest(
        String name,
        VersionRange range,
        List<String> more,
        @Nullable VersionRange gpuToolkit) {
    public static CondaRequest of(String name, VersionRange range) {
        return new CondaRequest(name, range, List.of(), null);
    }

    public static CondaRequest of(Request request, OnDemandPorts.OtherPorts others) {
        DerivedFrom from = Objects.requireNonNull(request.from());
        return new CondaRequest(from.subject(), request.range(), from.packages(), gpuToolkit(others));
    }

    /** A toolkit that is optional does not count, since the jar must then work with no GPU. */
    private static @Nullable VersionRange gpuToolkit(OnDemandPorts.OtherPorts others) {
        List<Request> written = others.requests().stream()
                .filter(other -> other.from() == null && !other.optional())
                .toList();
        try {
            if (written.isEmpty()
                    || others.resolver().apply(written).ports().stream()
                            .noneMatch(port -> port.name().equals(CondaQuery.GPU_TOOLKIT))) {
                return null;
            }
        } catch (PortException e) {
            // It is another request's failure, and is reported when that is resolved.
            return null;
        }
        return VersionRange.common(
                CondaQuery.GPU_TOOLKIT,
                written.stream()
                        .filter(other -> other.name().equals(CondaQuery.GPU_TOOLKIT))
                        .map(Request::range)
                        .toList());
    }

    CondaRequest and(List<String> specs) {
        return new CondaRequest(
                name, range, Stream.concat(more.stream(), specs.stream()).toList(), gpuToolkit);
    }

    CondaQuery query(Triplet target) {
        return completed(CondaQuery.of(name, range, target));
    }

    CondaQuery query(Triplet target, String version) {
        return completed(new CondaQuery(List.of(name + "==" + version), List.of(), target, null));
    }

    private CondaQuery completed(CondaQuery query) {
        return (gpuToolkit == null ? query : query.forGpu(gpuToolkit)).and(more);
    }
}
