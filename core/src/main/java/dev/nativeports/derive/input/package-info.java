/** The values that a derivation starts from: the user's settings, the library's origin and the known ports. */
package dev.nativeports.derive.input;
