package dev.nativeports.api;

import java.nio.file.Path;

/**
 * What {@code sbom} wrote.
 *
 * @param document the file to publish beside the project's jar
 * @param standIn what to put among another project's {@link Application#dependencies} while this one has no jar
 */
public record BillOfMaterials(Path document, Path standIn) {}
