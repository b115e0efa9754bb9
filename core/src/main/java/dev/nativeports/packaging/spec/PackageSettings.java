package dev.nativeports.packaging.spec;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What all the packages of one build share.
 *
 * @param maintainer as {@code Name <address>}
 * @param revision that of the packaging; by default 1, or for a port its port version plus 1
 * @param timestamp the time of every file and of the changelog's entry
 * @param installPrefix the folder that everything goes below, in place of the system's own
 * @param supersedes by patched port, a version of the distribution's package that this machine may not know
 */
public record PackageSettings(
        String maintainer,
        @Nullable String revision,
        Instant timestamp,
        @Nullable String installPrefix,
        Map<String, String> supersedes) {
    private static final Pattern MAINTAINER = Pattern.compile("[^<>\\p{Cntrl}]+ <[^<>@\\s]+@[^<>@\\s]+>");

    public PackageSettings(
            String maintainer, @Nullable String revision, Instant timestamp, @Nullable String installPrefix) {
        this(maintainer, revision, timestamp, installPrefix, Map.of());
    }

    public PackageSettings {
        if (!MAINTAINER.matcher(maintainer).matches()) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + maintainer + "' is not a maintainer")
                    .hint(
                            "set ",
                            Hint.parameter("maintainer"),
                            " to a name and an address, as in: Build Team <build@example.org>");
        }
        if (revision != null && !revision.matches("[A-Za-z0-9.+~]+")) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + revision + "' is not a package's revision")
                    .hint("use only letters, digits and . + ~ in ", Hint.parameter("revision"));
        }
        if (installPrefix != null) {
            installPrefix = installPrefix.strip().replaceAll("/+", "/").replaceFirst("(?<=.)/$", "");
            // A class path and a search path both end a folder at a colon.
            if (!installPrefix.matches("(/(?![.]{1,2}(/|$))[^/:\\p{Cntrl}]+)+") || installPrefix.equals("/usr")) {
                throw new PortException(ErrorKind.INVALID_REQUEST, "'" + installPrefix + "' cannot be a private prefix")
                        .hint(
                                "set ",
                                Hint.parameter("installPrefix"),
                                " to an absolute folder with no colon, such as /opt/acme");
            }
        }
    }
}
