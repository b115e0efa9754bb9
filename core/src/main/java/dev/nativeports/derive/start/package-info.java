/** Makes the library available for study, from pkg-config, apt, conda or a source folder. */
package dev.nativeports.derive.start;
