package dev.nativeports.port;

import dev.nativeports.port.portfile.SourceKind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The library that the lock file has for a port.
 *
 * @param fallback the one source that can supply it; absent if any copy of that version will do
 * @param borrowed whether it was locked for another platform
 * @param packages the package URLs of what it was taken from
 * @param hashes the package URL of each file that was downloaded, by its hash; a source package has several files
 * @param strict whether no other may stand in for it
 */
public record LibraryPin(
        String version,
        @Nullable SourceKind fallback,
        boolean borrowed,
        List<String> packages,
        Map<String, String> hashes,
        boolean strict) {

    /** The same version from any source. */
    public LibraryPin versionOnly() {
        return new LibraryPin(version, null, borrowed, packages, Map.of(), strict);
    }

    @Override
    public String toString() {
        return fallback == null ? version : version + " from " + fallback;
    }
}
