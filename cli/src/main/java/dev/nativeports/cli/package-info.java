/** The command line. */
package dev.nativeports.cli;
