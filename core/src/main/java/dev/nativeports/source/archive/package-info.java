/** Downloads and unpacks prebuilt archives. */
package dev.nativeports.source.archive;
