package dev.nativeports.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code deb} and {@code rpm} put into packages. What is absent comes from the variables that Debian's tools read, or has a default.
 *
 * @param maintainer as {@code Name <address>}
 * @param timestamp the time of every file, in ISO 8601 or as seconds since 1970
 * @param installPrefix a folder such as {@code /opt/acme} that everything is installed below
 * @param supersedes each as {@code port=version}: a package of the distribution's that a patched port's must sort above
 */
public record PackageOptions(
        @Nullable String maintainer,
        @Nullable String revision,
        @Nullable String timestamp,
        @Nullable String installPrefix,
        List<String> supersedes) {}
