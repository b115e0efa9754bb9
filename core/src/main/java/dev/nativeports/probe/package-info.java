/** Finds the libraries that are installed on the machine and checks them, by reading files only. */
package dev.nativeports.probe;
