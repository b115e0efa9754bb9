package dev.nativeports.source;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.api.Syntax;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.net.Download;
import dev.nativeports.net.Downloads;
import dev.nativeports.platform.SystemRuntime;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.process.Machine;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what prevents a source entry from being installed, such as being offline or an old glibc. */
public final class ObstacleFinder {

    private final SystemRuntime runtime;
    private final Triplet host;
    private final List<String> acceptedLicences;
    private final Downloads downloads;
    private final boolean offline;
    private final Syntax syntax;

    /**
     * @param acceptedLicences the ids of the EULAs that the user accepts
     */
    public ObstacleFinder(
            SystemRuntime runtime,
            Triplet host,
            List<String> acceptedLicences,
            Downloads downloads,
            boolean offline,
            Syntax syntax) {
        this.runtime = runtime;
        this.host = host;
        this.acceptedLicences = acceptedLicences;
        this.downloads = downloads;
        this.offline = offline;
        this.syntax = syntax;
    }

    /** A finder for tools, which have downloads of their own and no licence to accept. */
    ObstacleFinder forTools(Downloads own) {
        return new ObstacleFinder(runtime, host, List.of(), own, offline, syntax);
    }

    boolean isOffline() {
        return offline;
    }

    /** Where no C library can be found, the binaries are given a try. */
    Optional<InstallObstacle> tooNew(LibraryNeed need, SourceEntry entry) {
        return need.triplet().runsOn(host)
                ? tooNew(entry.glibc()).or(() -> tooNew(need.portfile().driver(), entry.driver()))
                : Optional.empty();
    }

    /** A machine with no driver builds for others, and is given the first entry. */
    private Optional<InstallObstacle> tooNew(Portfile.@Nullable Driver driver, @Nullable String needed) {
        if (driver == null || needed == null) {
            return Optional.empty();
        }
        Machine machine = runtime.machine();
        Stream<String> texts = Stream.concat(
                Stream.ofNullable(driver.library()).flatMap(soname -> runtime.realName(host, soname).stream()),
                Stream.ofNullable(driver.file()).map(file -> machine.text(machine.systemPath(file))));
        return machine.env(driver.variable())
                .or(() -> texts.flatMap(text ->
                                Pattern.compile(driver.pattern()).matcher(text).results())
                        .map(MatchResult::group)
                        .findFirst())
                .filter(found -> !LibraryVersions.atLeast(found, needed))
                .map(found -> new InstallObstacle.NeedsDriver(driver, needed, found));
    }

    Optional<InstallObstacle> tooNew(@Nullable String needed) {
        if (needed == null) {
            return Optional.empty();
        }
        return runtime.hasOnlyMusl(host)
                ? Optional.of(new InstallObstacle.NeedsGlibc(needed, null))
                : runtime.glibc(host)
                        .filter(found -> LibraryVersions.compare(found, needed) < 0)
                        .map(found -> new InstallObstacle.NeedsGlibc(needed, found));
    }

    Optional<InstallObstacle> unaccepted(LibraryNeed need) {
        return Optional.ofNullable(need.portfile().eula())
                .filter(eula -> !acceptedLicences.contains(eula.id()))
                .map(InstallObstacle.LicenceNotAccepted::new);
    }

    /** Why the files of an entry cannot be had, or cannot be made into a library. */
    Optional<InstallObstacle> unobtainable(Recipe recipe) {
        return recipe.missingTool()
                .or(() -> needsNetwork(recipe))
                .or(() -> downloads.isMirrored() || missing(recipe).isEmpty()
                        ? Optional.empty()
                        : recipe.fetcher().missingClient());
    }

    void requireNetwork(Recipe recipe) {
        refuse(needsNetwork(recipe), ErrorKind.OFFLINE, "could not get " + recipe.label());
    }

    void requireAcceptance(LibraryNeed need) {
        refuse(unaccepted(need), ErrorKind.LICENSE_NOT_ACCEPTED, "could not get " + need.name());
    }

    void requireTools(Recipe recipe) {
        refuse(recipe.missingTool(), ErrorKind.TOOL_MISSING, "could not install " + recipe.label());
    }

    private Optional<InstallObstacle> needsNetwork(Recipe recipe) {
        if (!offline || downloads.isMirrored() || recipe.fetcher().mayWorkOffline()) {
            return Optional.empty();
        }
        return Optional.of(missing(recipe))
                .filter(names -> !names.isEmpty())
                .map(names -> new InstallObstacle.Offline(syntax.term(Hint.Term.TOOL), names));
    }

    private List<String> missing(Recipe recipe) {
        Optional<List<Download>> files = recipe.fetcher().known().map(downloads::missing);
        return files.map(lacking -> lacking.stream().map(Download::name).toList())
                .orElse(List.of(recipe.label()));
    }

    private static void refuse(Optional<InstallObstacle> found, ErrorKind kind, String what) {
        found.ifPresent(obstacle -> {
            PortException failure = new PortException(kind, what).evidence(obstacle.text());
            obstacle.hints().forEach(failure::hint);
            throw failure;
        });
    }
}
