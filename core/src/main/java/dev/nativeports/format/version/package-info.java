/** Compares library versions, and ranges of them. */
package dev.nativeports.format.version;
