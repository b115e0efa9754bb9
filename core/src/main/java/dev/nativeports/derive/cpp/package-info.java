/** Chooses a library's C++ headers, by their text and with the compiler. */
package dev.nativeports.derive.cpp;
