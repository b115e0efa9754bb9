/** What each C++ type is in Java, and how its values cross. */
package dev.nativeports.bind.cpp.map;
