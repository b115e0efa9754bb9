/** A C++ library's declarations, as clang sees them on one target. */
package dev.nativeports.bind.cpp.model;
