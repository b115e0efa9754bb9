/** Writes the planned Java and C++, and leaves out what does not compile or link. */
package dev.nativeports.bind.cpp.emit;
