package dev.nativeports.port.manifest;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * An edge of the port graph, as a manifest states it.
 *
 * @param host whether the port is needed on the host triplet
 * @param minimum the value of {@code version>=}
 */
public record Dependency(
        String name,
        List<FeatureRequest> features,
        boolean defaultFeatures,
        boolean host,
        PlatformExpression platform,
        @Nullable Version minimum) {

    /** An item of {@code features} or {@code default-features}. */
    public record FeatureRequest(String name, PlatformExpression platform) {}

    public static Dependency on(String name, List<String> features) {
        List<FeatureRequest> requests = new ArrayList<>();
        for (String feature : features) {
            if (!feature.equals(Manifest.CORE) && !feature.equals("default")) {
                requests.add(new FeatureRequest(feature, PlatformExpression.ALWAYS));
            }
        }
        // As on vcpkg's command line, naming core turns the default features off.
        boolean defaults = !features.contains(Manifest.CORE) || features.contains("default");
        return new Dependency(name, List.copyOf(requests), defaults, false, PlatformExpression.ALWAYS, null);
    }

    public List<String> featureNames() {
        return features.stream().map(FeatureRequest::name).toList();
    }

    /** Everything that the edge asks for, in the style of a request. */
    @Override
    public String toString() {
        Set<String> wanted = new TreeSet<>();
        features.forEach(feature -> wanted.add(feature.name() + condition(feature.platform())));
        if (!defaultFeatures) {
            wanted.add(Manifest.CORE);
        }
        return name
                + (wanted.isEmpty() ? "" : "[" + String.join(",", wanted) + "]")
                + (minimum == null ? "" : ">=" + minimum)
                + (host ? ":host" : "")
                + condition(platform);
    }

    private static String condition(PlatformExpression platform) {
        return platform.toString().isEmpty() ? "" : " (" + platform + ")";
    }
}
