/** Writes what native builds and people need to use the ports: CMake files, pkg-config files and usage pages. */
package dev.nativeports.usage;
