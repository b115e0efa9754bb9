package dev.nativeports.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A registry named in the build file, with the fields of one in {@code vcpkg-configuration.json}. */
public record RegistrySetting(
        @Nullable String kind,
        @Nullable String path,
        @Nullable String repository,
        @Nullable String reference,
        @Nullable String baseline,
        @Nullable String coordinates,
        List<String> packages,
        List<String> trustedKeys) {}
