/** Recognises licences by name or text, and parses SPDX expressions. */
package dev.nativeports.format.spdx;
