/** Maven as the engine's host, and what acts on Maven itself: the lifecycle, the published POM and recompilation. */
package dev.nativeports.maven;
