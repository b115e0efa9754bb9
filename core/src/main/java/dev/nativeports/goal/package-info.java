/** Implements the engine: a class for each goal, and the composition root that makes them. */
package dev.nativeports.goal;
