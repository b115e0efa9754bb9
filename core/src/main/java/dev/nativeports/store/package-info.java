/** The local cache: keys, atomic creation of entries, locks, damage checks and pruning. */
package dev.nativeports.store;
