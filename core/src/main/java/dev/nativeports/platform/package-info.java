/** Target triplets, and what a machine's distribution, package managers and C run-time libraries say. */
package dev.nativeports.platform;
