package dev.nativeports.packaging;

import dev.nativeports.packaging.spec.PackageFormat;
import dev.nativeports.packaging.spec.PackageSettings;
import dev.nativeports.packaging.spec.PackageSpec;
import dev.nativeports.packaging.spec.PackageSubject;
import dev.nativeports.prefix.StagingFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The settings and state that all packages of one build share. */
final class PackagingContext {

    private final PackageSettings settings;
    private final PackageFormat format;
    private final PackageDependencies needs;
    private final @Nullable String processor;
    private final StagingFolder staging;

    /**
     * @param processor that of every package, where the build has several; absent when each package's files tell
     */
    PackagingContext(
            PackageSettings settings,
            PackageFormat format,
            PackageDependencies needs,
            @Nullable String processor,
            StagingFolder staging) {
        this.settings = settings;
        this.format = format;
        this.needs = needs;
        this.processor = processor;
        this.staging = staging;
    }

    /** What this build's packages provide, and so what each needs from elsewhere. */
    PackageDependencies needs() {
        return needs;
    }

    Instant timestamp() {
        return settings.timestamp();
    }

    /** A new file that lasts until the packages are written. */
    Path stagedFile(String name) throws IOException {
        return staging.file(name);
    }

    /** {@code soname} is that of a runtime package's main library. */
    String packageName(PackageSubject subject, PackageSpec.Role role, @Nullable String soname) {
        return format.name(subject, role, soname);
    }

    String trustStore() {
        return format.trustStore();
    }

    String developmentSuffix() {
        return format.developmentSuffix();
    }

    /** The system's own folder for a processor's libraries, whatever the prefix. */
    String systemLibraryFolder(@Nullable String of) {
        return format.libraryFolder(of);
    }

    SystemLayout layout(@Nullable String of) {
        return SystemLayout.of(settings, format, of);
    }

    /** Packages with no native code may still differ between targets, and would otherwise share one file name. */
    @Nullable
    String processorOf(String owner, Collection<Path> payload) {
        String found = PackageSubject.processorOf(owner, payload);
        return found == null ? processor : found;
    }
}
