/** The engine's network on a session of Maven Resolver: Maven's own, or the standalone engine's. */
package dev.nativeports.resolver;
