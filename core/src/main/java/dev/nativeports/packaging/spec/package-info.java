/** Describes a distribution package independently of its file format. */
package dev.nativeports.packaging.spec;
