/** Matches the rules of a portfile for the {@code Api} class with the functions that the headers declare. */
package dev.nativeports.bind.rules;
