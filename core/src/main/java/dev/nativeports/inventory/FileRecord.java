package dev.nativeports.inventory;

import org.jspecify.annotations.Nullable;

/**
 * One library file, with the package that it came from.
 *
 * @param name the name that it has outside a jar
 * @param own whether it is the port's library, and not one that this needs
 * @param carried whether its code is in the jar
 * @param sha256 never in a jar's record, since an installed file may name the cache that it lies in
 * @param entry where it was found in a jar, from the port's folder
 */
public record FileRecord(
        String name,
        boolean own,
        boolean carried,
        @Nullable String version,
        String source,
        String purl,
        @Nullable StatedLicence license,
        @Nullable String sha256,
        @Nullable String entry) {

    FileRecord foundAt(String place, String hash) {
        return new FileRecord(name, own, true, version, source, purl, license, hash, place);
    }
}
