/** Installs a library that the machine lacks. Each kind of source has a sub-package. */
package dev.nativeports.source;
