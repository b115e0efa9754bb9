/** Compiles generated Java, C and JNI code, and links the JNI library. */
package dev.nativeports.bind.compile;
