/** Writes the classes that stand on the one with C's exact signatures: {@code <Port>Api} and {@code <Port>Enums}. */
package dev.nativeports.bind.facade;
