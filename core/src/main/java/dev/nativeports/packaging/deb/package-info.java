/** Writes Debian packages, with their control files, changelogs and dependencies. */
package dev.nativeports.packaging.deb;
