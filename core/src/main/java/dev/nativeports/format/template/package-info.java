/** Fills in the placeholders of ports' templates. */
package dev.nativeports.format.template;
