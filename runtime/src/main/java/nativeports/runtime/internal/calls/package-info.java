/** What generated bindings use to pass arguments, reach struct members and receive callbacks. */
package nativeports.runtime.internal.calls;
