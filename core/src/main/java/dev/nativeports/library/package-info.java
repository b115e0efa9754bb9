/** Values that describe what a project requires of a library, and the library that it got. */
package dev.nativeports.library;
