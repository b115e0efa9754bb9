/** Maintains a registry's version index, and publishes the registry as a Maven artifact with an HTML catalogue. */
package dev.nativeports.publish;
