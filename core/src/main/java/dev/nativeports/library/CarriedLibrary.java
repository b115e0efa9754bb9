package dev.nativeports.library;

import dev.nativeports.format.spdx.PackageLicence;
import dev.nativeports.platform.PackageRecords;
import org.jspecify.annotations.Nullable;

/**
 * A library that is bundled with a port, with the licence of its own package.
 *
 * @param name the name that people know its file by
 * @param owner absent when no package manager has a record of it
 */
public record CarriedLibrary(String name, PackageRecords.@Nullable Owner owner, PackageLicence licence) {
    /** Such as {@code liblzo2.so.2 (GPL-2.0-or-later, from lzo 2.10)}. */
    public String described() {
        return name + " (" + licence.text() + (owner == null ? "" : ", from " + owner.name() + " " + owner.version())
                + ")";
    }
}
