/** Describes a build and its project to others: {@code report.json}, the log's lines and the project's metadata. */
package dev.nativeports.report;
