/** Selects port versions and features by vcpkg's minimum-version rules. */
package dev.nativeports.resolve;
