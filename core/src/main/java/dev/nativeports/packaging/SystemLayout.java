package dev.nativeports.packaging;

import dev.nativeports.format.binary.PrefixPaths;
import dev.nativeports.packaging.spec.PackageFormat;
import dev.nativeports.packaging.spec.PackageSettings;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Where packages put their files. Both folders are without the leading slash. */
record SystemLayout(String root, String libraryFolder) {
    static final String SYSTEM = "usr";

    static SystemLayout of(PackageSettings settings, PackageFormat format, @Nullable String processor) {
        String prefix = settings.installPrefix();
        return prefix == null
                ? new SystemLayout(SYSTEM, format.libraryFolder(processor))
                : new SystemLayout(prefix.substring(1), prefix.substring(1) + "/lib");
    }

    /** Where a path below an install's prefix belongs on a system, without the leading slash. */
    String place(String relative) {
        return PrefixPaths.systemPlace(relative)
                .replaceFirst("^usr/lib(64)?(/[^/]+-linux-gnu)?(?=/|$)", Matcher.quoteReplacement(libraryFolder));
    }
}
