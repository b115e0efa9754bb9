/** Builds one project: installs and binds its ports, and writes what changed into its build directory. */
package dev.nativeports.project;
