/** Plans which copy of each port's library to use, and carries the plan out. */
package dev.nativeports.select;
