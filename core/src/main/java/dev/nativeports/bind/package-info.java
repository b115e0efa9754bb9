/** Turns an installed port's headers into compiled Java bindings and a JNI library, and caches the result. */
package dev.nativeports.bind;
