/** Reads from the names and types of a library's functions how it frees things and reports errors. */
package dev.nativeports.derive.conventions;
