/**
 * The engine's API, and the only package that a front end may use. A front end turns its settings into {@link
 * dev.nativeports.api.Options}, provides a {@link dev.nativeports.api.Host}, and calls an {@link
 * dev.nativeports.api.Engine}. It is released together with the front ends, and is not kept stable for others.
 */
package dev.nativeports.api;
