/** Chooses the headers to bind by trial compilation, and finds the version and dependencies that they reveal. */
package dev.nativeports.derive.headers;
