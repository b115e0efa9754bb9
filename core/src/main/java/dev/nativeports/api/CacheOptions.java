package dev.nativeports.api;

import org.jspecify.annotations.Nullable;

/**
 * What {@code cache} is to do.
 *
 * @param prune removes what has not been used for 30 days, unless one of the two limits is given
 * @param maxAge such as {@code 12h}, {@code 30d} or {@code 8w}
 * @param maxSize such as {@code 5G}
 */
public record CacheOptions(
        boolean verify,
        boolean prune,
        @Nullable String maxAge,
        @Nullable String maxSize) {
    public CacheOptions {
        maxAge = prune && maxAge == null && maxSize == null ? "30d" : maxAge;
    }
}
