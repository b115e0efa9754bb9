/** What programs call: which ports are available, and the error code of the last call. */
package nativeports;
