/** Says which native libraries are shipped: a project's bill of materials in CycloneDX, and the listing of a jar. */
package dev.nativeports.sbom;
