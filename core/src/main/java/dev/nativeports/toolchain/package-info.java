/** Finds compilers, builds their command lines, and records the files that they read. */
package dev.nativeports.toolchain;
