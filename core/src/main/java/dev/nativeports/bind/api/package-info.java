/** Decides which declarations of a port's headers are bound, and measures their sizes, offsets and values. */
package dev.nativeports.bind.api;
