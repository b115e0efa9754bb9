/** Reads ports from overlays and from built-in, folder, git and Maven registries. */
package dev.nativeports.registry;
