/** Reads and writes JSON as records, and keeps the position of each value for error messages. */
package dev.nativeports.format.json;
