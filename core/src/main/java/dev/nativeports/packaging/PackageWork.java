package dev.nativeports.packaging;

import dev.nativeports.diagnostic.Log;
import dev.nativeports.prefix.Staging;
import dev.nativeports.process.Machine;
import org.jspecify.annotations.Nullable;

/** What the descriptions of one build's packages share. */
record PackageWork(
        PackageSettings settings, PackageFormat format, PackageNeeds needs, Staging staging, Machine machine, Log log) {
    SystemLayout layout(@Nullable String processor) {
        return SystemLayout.of(settings, format, processor);
    }
}
