/** Writes RPM packages. */
package dev.nativeports.packaging.rpm;
