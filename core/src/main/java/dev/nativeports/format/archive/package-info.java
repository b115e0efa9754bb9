/** Unpacks archives safely, and copies jars reproducibly. */
package dev.nativeports.format.archive;
