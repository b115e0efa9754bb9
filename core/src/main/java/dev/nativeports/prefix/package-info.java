/** Lays installed ports out as one relocatable prefix, for {@code export} and for packages with a private prefix. */
package dev.nativeports.prefix;
