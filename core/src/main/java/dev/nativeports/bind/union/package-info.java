/** Merges the members of all targets into one set of Java source files. */
package dev.nativeports.bind.union;
