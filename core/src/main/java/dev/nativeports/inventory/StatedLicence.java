package dev.nativeports.inventory;

import dev.nativeports.format.spdx.PackageLicence;
import org.jspecify.annotations.Nullable;

/** A licence as an SPDX expression, or else in its packager's words. */
public record StatedLicence(String text, boolean spdx) {
    static @Nullable StatedLicence of(PackageLicence licence) {
        return licence.equals(PackageLicence.UNSTATED) ? null : new StatedLicence(licence.text(), licence.isSpdx());
    }
}
