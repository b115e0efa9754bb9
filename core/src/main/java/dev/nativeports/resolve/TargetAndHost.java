package dev.nativeports.resolve;

import dev.nativeports.api.Log;
import dev.nativeports.api.Nearest;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.PlatformExpression;
import dev.nativeports.port.manifest.TripletTraits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Evaluates platform expressions for the target and the host. */
public final class TargetAndHost {
    private final TripletTraits target;
    private final TripletTraits host;
    private final Log log;
    private final Set<String> unknown = new HashSet<>();

    public TargetAndHost(TripletTraits target, TripletTraits host, Log log) {
        this.target = target;
        this.host = host;
        this.log = log;
    }

    Triplet target() {
        return target.triplet();
    }

    /** Where a dependency of a port on {@code from} lives. */
    Triplet of(Dependency dependency, Triplet from) {
        return dependency.host() ? host.triplet() : from;
    }

    boolean holds(PlatformExpression expression, Triplet on) {
        TripletTraits platform = on.name().equals(target.triplet().name()) ? target : host;
        return expression.holds(identifier -> {
            if (!platform.knows(identifier) && unknown.add(identifier)) {
                log.warn("'" + identifier + "' in \"" + expression + "\" is not a known platform and counts as false"
                        + Nearest.aside(identifier, TripletTraits.IDENTIFIERS, "'"));
            }
            return platform.isTrue(identifier, host.triplet());
        });
    }

    /** The names of those requests that apply on a triplet. */
    List<String> names(List<Dependency.FeatureRequest> requests, Triplet on) {
        List<String> names = new ArrayList<>();
        for (Dependency.FeatureRequest request : requests) {
            if (holds(request.platform(), on)) {
                names.add(request.name());
            }
        }
        return names;
    }
}
