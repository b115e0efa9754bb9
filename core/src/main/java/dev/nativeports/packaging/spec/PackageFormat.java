package dev.nativeports.packaging.spec;

import dev.nativeports.format.debian.DebianVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How one family of distributions names, lays out and stores packages. */
public interface PackageFormat {
    /** The folder of a processor's libraries, without the leading slash. */
    String libraryFolder(@Nullable String processor);

    /** {@code soname} is that of a runtime package's main library. */
    String name(PackageSubject subject, PackageSpec.Role role, @Nullable String soname);

    /** The absolute path of the distribution's list of certificate authorities. */
    String trustStore();

    /** The distribution's package that has that list, if one of these files is a link to it. */
    default Optional<String> trustStorePackage(PackageSpec spec) {
        return spec.files().entries().values().stream()
                        .anyMatch(entry -> trustStore().equals(entry.link()))
                ? Optional.of("ca-certificates")
                : Optional.empty();
    }

    /** What a package of headers has after its name. */
    String developmentSuffix();

    /** The distribution's own package that installing this one would replace or clash with. */
    Optional<String> rival(PackageSpec spec);

    /** The versions of the distribution's packages that a port's would replace, as far as this machine knows them. */
    List<String> distributedVersions(PackageSubject subject, @Nullable String soname);

    /** Whether the package manager takes {@code ours} for newer, whatever the revisions. */
    boolean sortsAbove(DebianVersion ours, DebianVersion theirs);

    /** {@code root} is the folder that holds {@code share}, without the leading slash. Returns the file. */
    Path write(PackageSpec spec, String root) throws IOException;
}
