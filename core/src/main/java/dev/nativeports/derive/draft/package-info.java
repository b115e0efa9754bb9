/** Builds a derived port's manifest and portfile. */
package dev.nativeports.derive.draft;
