/** Reads and relinks ELF, PE and Mach-O files and static archives, without loading them. */
package dev.nativeports.format.binary;
