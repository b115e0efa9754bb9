/** Reads and writes {@code vcpkg.json}, with its version schemes and platform expressions. */
package dev.nativeports.port.manifest;
