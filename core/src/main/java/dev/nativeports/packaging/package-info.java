/** Decides which Linux distribution packages a build gives, and what goes into each. */
package dev.nativeports.packaging;
