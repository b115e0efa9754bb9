/** Reads a project's requests and lock file, and resolves the requests as the lock file allows. */
package dev.nativeports.lock;
