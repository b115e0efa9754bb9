package dev.nativeports.port.manifest;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A version as baselines, minimums and overrides name it: with no scheme, so it can be looked up but not ordered. */
public record Version(String text, int portVersion) {
    /** Reads {@code V} or {@code V#N}; empty when {@code N} is not a port-version. */
    public static Optional<Version> parse(String written) {
        int hash = written.indexOf('#');
        if (hash < 0) {
            return Optional.of(new Version(written, 0));
        }
        String number = written.substring(hash + 1);
        return number.matches("[0-9]{1,10}") && Long.parseLong(number) <= Integer.MAX_VALUE
                ? Optional.of(new Version(written.substring(0, hash), Integer.parseInt(number)))
                : Optional.empty();
    }

    /** Written out, since a record's own costs a JVM that has just started some tens of milliseconds. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Version version && text.equals(version.text) && portVersion == version.portVersion;
    }

    @Override
    public int hashCode() {
        return text.hashCode() + portVersion;
    }

    @Override
    public String toString() {
        return portVersion == 0 ? text : text + "#" + portVersion;
    }
}
