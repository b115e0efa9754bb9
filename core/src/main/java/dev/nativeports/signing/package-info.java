/** OpenPGP keys and detached signatures, as GnuPG writes and reads them. Only a build that uses a key loads the library. */
package dev.nativeports.signing;
