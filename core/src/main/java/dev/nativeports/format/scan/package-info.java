/**
 * Reads C source text with no compiler: comments, directives, conditionals, macros and includes. The answers are
 * estimates, since macros are not evaluated.
 */
package dev.nativeports.format.scan;
