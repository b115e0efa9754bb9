package dev.nativeports.source;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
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

/**
 * Finds what keeps an entry from being installed, as a reason for a plan or as an error.
 *
 * @param acceptedLicences the ids of the EULAs that the user accepts
 */
public record ObstacleFinder(
        SystemRuntime runtime, Triplet host, List<String> acceptedLicences, Downloads downloads, boolean offline) {

    /** Where no C library can be found, the binaries are given a try. */
    Optional<Obstacle> tooNew(LibraryNeed need, SourceEntry entry) {
        return need.triplet().runsOn(host)
                ? tooNew(entry.glibc()).or(() -> tooNew(need.portfile().driver(), entry.driver()))
                : Optional.empty();
    }

    /** A machine with no driver builds for others, and is given the first entry. */
    private Optional<Obstacle> tooNew(Portfile.@Nullable Driver driver, @Nullable String needed) {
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
                .map(found -> new Obstacle.NeedsDriver(driver, needed, found));
    }

    Optional<Obstacle> tooNew(@Nullable String needed) {
        if (needed == null) {
            return Optional.empty();
        }
        return runtime.hasOnlyMusl(host)
                ? Optional.of(new Obstacle.NeedsGlibc(needed, null))
                : runtime.glibc(host)
                        .filter(found -> LibraryVersions.compare(found, needed) < 0)
                        .map(found -> new Obstacle.NeedsGlibc(needed, found));
    }

    Optional<Obstacle> unaccepted(LibraryNeed need) {
        return Optional.ofNullable(need.portfile().eula())
                .filter(eula -> !acceptedLicences.contains(eula.id()))
                .map(Obstacle.LicenceNotAccepted::new);
    }

    /** Why the files of an entry cannot be had, or cannot be made into a library. */
    Optional<Obstacle> unobtainable(Recipe recipe) {
        return recipe.missingTool()
                .or(() -> needsNetwork(recipe))
                .or(() -> downloads.isMirrored() || missing(recipe).isEmpty()
                        ? Optional.empty()
                        : recipe.supply().missingClient());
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

    private Optional<Obstacle> needsNetwork(Recipe recipe) {
        if (!offline || downloads.isMirrored() || recipe.supply().mayWorkOffline()) {
            return Optional.empty();
        }
        return Optional.of(missing(recipe)).filter(names -> !names.isEmpty()).map(Obstacle.Offline::new);
    }

    private List<String> missing(Recipe recipe) {
        Optional<List<Download>> files = recipe.supply().known().map(downloads::missing);
        return files.map(lacking -> lacking.stream().map(Download::name).toList())
                .orElse(List.of(recipe.label()));
    }

    private static void refuse(Optional<Obstacle> found, ErrorKind kind, String what) {
        found.ifPresent(obstacle -> {
            PortException failure = new PortException(kind, what).evidence(obstacle.text());
            obstacle.hints().forEach(failure::hint);
            throw failure;
        });
    }
}
