/** The Gradle plugin. */
package dev.nativeports.gradle;
