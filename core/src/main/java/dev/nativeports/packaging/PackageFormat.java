package dev.nativeports.packaging;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How one family of distributions names, lays out and stores packages. */
interface PackageFormat {
    /** The folder of a processor's libraries, without the leading slash. */
    String libraryFolder(@Nullable String processor);

    /** {@code soname} is that of a runtime package's main library. */
    String name(PackageSubject subject, PackageSpec.Role role, @Nullable String soname);

    /** What a package of headers has after its name. */
    String developmentSuffix();

    /** The distribution's own package that installing this one would replace or clash with. */
    Optional<String> rival(PackageSpec spec);

    /** {@code root} is the folder that holds {@code share}, without the leading slash. Returns the file. */
    Path write(PackageSpec spec, String root) throws IOException;
}
