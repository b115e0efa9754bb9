/** A client for Maven repositories, for the front ends that do not run in Maven. */
package dev.nativeports.standalone;
