/** File formats and notations, each in a sub-package. Nothing here knows about ports. */
package dev.nativeports.format;
