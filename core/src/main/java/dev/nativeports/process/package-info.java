/** Observes the machine, and runs child processes and background work. */
package dev.nativeports.process;
