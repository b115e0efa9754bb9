/**
 * The Gradle plugin. For the configuration cache's sake, a record that a task holds is public, and has none of the JDK's
 * immutable collections, which Gradle 8.11 cannot read back.
 */
package dev.nativeports.gradle;
