/** Package URLs. */
package dev.nativeports.format.purl;
