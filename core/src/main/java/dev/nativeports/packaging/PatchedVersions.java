package dev.nativeports.packaging;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.debian.DebianVersion;
import dev.nativeports.format.purl.PackageUrl;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.packaging.spec.PackageFormat;
import dev.nativeports.packaging.spec.PackageSettings;
import dev.nativeports.packaging.spec.PackageSubject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a patched port a version above the distribution's. The mark is in the upstream part, since the distribution's
 * next revision would overtake any revision of ours, and would meet a dependency on it without having the patch.
 */
final class PatchedVersions {
    private static final String MARK = "+patched";

    private final PackageFormat format;
    private final PackageSettings settings;
    private final Log log;

    PatchedVersions(PackageFormat format, PackageSettings settings, Log log) {
        this.format = format;
        this.settings = settings;
        this.log = log;
    }

    /** {@code soname} is that of the port's main library, if it has a shared one. */
    DebianVersion of(InstalledPort port, PackageSubject subject, @Nullable String soname) {
        String release = DebianNames.upstreamVersion(subject.version());
        int portVersion = port.need().port().version().portVersion();
        String mark = MARK + (portVersion == 0 ? "" : portVersion);
        List<String> known = new ArrayList<>(format.distributedVersions(subject, soname));
        Optional.ofNullable(settings.supersedes().get(port.name())).ifPresent(known::add);
        // An earlier package of ours may have replaced the distribution's, whose version it still begins with.
        known.replaceAll(version -> version.replaceFirst("([+]really(?!.*[+]really).*)?[+]patched.*", ""));
        if (known.isEmpty()) {
            log.info(log.spell(
                    port.name()
                            + " is patched, and this machine knows no package of it; if the distribution's has an epoch or"
                            + " a version above " + release + ", pass ",
                    Hint.option("supersedes", port.name() + "=VERSION")));
        }
        sourcePackage(port).forEach(known::add);
        DebianVersion theirs = known.stream()
                .flatMap(version -> DebianVersion.parse(version).stream())
                .max(Comparator.naturalOrder())
                .orElse(new DebianVersion(0, release));

        DebianVersion plain = new DebianVersion(theirs.epoch(), release + mark);
        if (format.sortsAbove(plain, theirs)) {
            return plain;
        }
        // The same release, which the distribution has repacked: 1.2.13.dfsg.
        if (theirs.upstream().startsWith(release)
                && theirs.upstream().substring(release.length()).matches("[+^].*|[._-][a-z].*")) {
            return new DebianVersion(theirs.epoch(), theirs.upstream() + mark);
        }
        log.warn(port.name() + " " + release + " with its patches would replace the distribution's newer "
                + theirs.upstream() + ", which other programs may need"
                + log.spell("; patch that release, or set ", Hint.parameter("installPrefix")));
        return new DebianVersion(theirs.epoch(), theirs.upstream() + "+really" + release + mark);
    }

    /** The version of the distribution's source package, if the port was built from that. */
    private static Stream<String> sourcePackage(InstalledPort port) {
        return Stream.ofNullable(port.installation())
                .map(Installation::downloads)
                .flatMap(List::stream)
                .filter(download -> download.purl().startsWith("pkg:deb/"))
                .flatMap(download -> PackageUrl.versionOf(download.purl()).stream());
    }
}
