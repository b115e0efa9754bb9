/** Values that describe requests, ports and the resolved port graph. */
package dev.nativeports.port;
