package dev.nativeports.derive.input;

import dev.nativeports.format.spdx.LicenceKind;
import dev.nativeports.format.spdx.PackageLicence;

/**
 * A library's licence.
 *
 * @param expression in SPDX's terms
 * @param source where it was read, for people
 * @param kind what it asks, which for a name of the package's own its texts tell
 */
public record DetectedLicence(String expression, String source, LicenceKind kind) {
    public DetectedLicence(String expression, String source) {
        this(expression, source, PackageLicence.of(expression).kind());
    }
}
