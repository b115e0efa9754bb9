/** Decides the Java classes and the C++ functions behind their methods. */
package dev.nativeports.bind.cpp.plan;
