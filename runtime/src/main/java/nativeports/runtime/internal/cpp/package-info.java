/** What the classes of a C++ library call: the lives of objects, values on their way to and from C++, and calls back to Java. */
package nativeports.runtime.internal.cpp;
