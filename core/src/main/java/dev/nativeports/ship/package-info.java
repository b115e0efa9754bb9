/** Gathers what a jar needs beside its bindings: the runtime, native libraries, licence texts and each port's descriptor. */
package dev.nativeports.ship;
