/** Splits a project's jar into a main jar and one classifier jar of native files for each target. */
package dev.nativeports.classifier;
