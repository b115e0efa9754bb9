package dev.nativeports.packaging;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What all the packages of one build share.
 *
 * @param maintainer as {@code Name <address>}
 * @param revision the Debian revision; by default 1, or for a port its port version plus 1
 * @param timestamp the time of every file and of the changelog's entry
 */
public record DebSettings(String maintainer, @Nullable String revision, Instant timestamp) {
    private static final Pattern MAINTAINER = Pattern.compile("[^<>\\p{Cntrl}]+ <[^<>@\\s]+@[^<>@\\s]+>");

    public DebSettings {
        if (!MAINTAINER.matcher(maintainer).matches()) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + maintainer + "' is not a Debian maintainer")
                    .hint("set nativeports.maintainer to a name and an address, as in: Build Team <build@example.org>");
        }
        if (revision != null && !revision.matches("[A-Za-z0-9.+~]+")) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + revision + "' is not a Debian revision")
                    .hint("use only letters, digits and . + ~ in nativeports.revision");
        }
    }
}
