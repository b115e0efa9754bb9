/** Writes one target's Java members, C glue and layout. */
package dev.nativeports.bind.emit;
