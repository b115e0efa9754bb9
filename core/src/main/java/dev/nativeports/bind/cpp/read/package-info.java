/** Asks libclang for the declarations of C++ headers, and for what only a compiler can work out. */
package dev.nativeports.bind.cpp.read;
