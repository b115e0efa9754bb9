/** Maven's goals. Each turns its parameters into a call of the engine. */
package dev.nativeports.mojo;
