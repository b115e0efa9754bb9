/** Parses the declarations in a C preprocessor's output. */
package dev.nativeports.format.c;
