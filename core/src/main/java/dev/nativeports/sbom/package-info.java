/** Writes the software bill of materials, in CycloneDX. */
package dev.nativeports.sbom;
