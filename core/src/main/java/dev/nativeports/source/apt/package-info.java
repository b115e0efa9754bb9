/** Downloads and unpacks Debian packages, without root. */
package dev.nativeports.source.apt;
