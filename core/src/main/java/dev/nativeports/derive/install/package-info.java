/** Finds which libraries, pkg-config modules and header files belong to an installed library. */
package dev.nativeports.derive.install;
