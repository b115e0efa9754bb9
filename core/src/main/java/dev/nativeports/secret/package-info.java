/** Keeps the passwords and tokens of URLs out of messages and written files. */
package dev.nativeports.secret;
