/** What the runtimes of all plugin versions share. Programs do not use it. */
package nativeports.runtime;
