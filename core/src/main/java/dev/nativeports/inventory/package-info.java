/** What a jar records of the native libraries that it carries or loads, and finding those again in any archive. */
package dev.nativeports.inventory;
