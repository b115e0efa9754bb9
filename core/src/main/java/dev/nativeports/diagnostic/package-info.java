/** Helps the engine report: wrappers of the log, reasons as data, and failed file operations as errors. */
package dev.nativeports.diagnostic;
