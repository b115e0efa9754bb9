/** Debian's control files, package names and versions. */
package dev.nativeports.format.debian;
