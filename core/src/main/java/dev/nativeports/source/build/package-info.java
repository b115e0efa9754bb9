/** Builds a library from source with its own build system. */
package dev.nativeports.source.build;
