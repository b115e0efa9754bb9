/** The records of {@code portfile.json}, and the checks of their fields. */
package dev.nativeports.port.portfile;
