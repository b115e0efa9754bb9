/** Solves, pins, downloads and unpacks conda-forge packages. */
package dev.nativeports.source.conda;
