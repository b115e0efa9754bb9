/** The Gradle plugin. A record that a task holds is public, or the configuration cache could not make it again. */
package dev.nativeports.gradle;
