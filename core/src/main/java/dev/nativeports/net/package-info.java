/** Checked downloads, git clones, and the mirror and binary cache in Maven repositories. */
package dev.nativeports.net;
