/**
 * Finds, unpacks and loads a port's native libraries. In a user's jar this package is named after a hash of the runtime's
 * source, so its classes may change freely.
 */
package nativeports.runtime.internal;
