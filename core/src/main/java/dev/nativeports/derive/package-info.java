/**
 * Derives a port from a library's files, for {@code new} and for requests such as {@code conda:zstd}. The sub-packages
 * are its steps: {@code start}, {@code install}, {@code headers} and {@code draft}.
 */
package dev.nativeports.derive;
