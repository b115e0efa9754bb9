/** Tools for port authors: writing a new port, linting it, pinning its packages and running its examples. */
package dev.nativeports.author;
