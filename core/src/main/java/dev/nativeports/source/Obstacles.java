package dev.nativeports.source;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.goal.Settings;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.net.Download;
import dev.nativeports.net.Downloads;
import dev.nativeports.net.Transport;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.SourcesSpec;
import dev.nativeports.toolchain.Services;
import java.util.List;
import java.util.Optional;

/** Finds what keeps an entry from being installed, as a reason for a plan or as an error. */
record Obstacles(Services services, Transport transport, Settings settings, Downloads downloads, boolean mirrored) {
    static Optional<Obstacle> unsuitable(LibraryNeed need, SourcesSpec.Entry entry, Linkage linkage) {
        entry.linkages()
                .forEach(word -> new EntryFields(need.name())
                        .matching("a linkage", word, "dynamic|static", "dynamic or static"));
        boolean suits = entry.linkages().isEmpty()
                ? linkage == Linkage.DYNAMIC || entry instanceof SourcesSpec.Apt || entry instanceof SourcesSpec.Build
                : entry.linkages().contains(linkage.id());
        return suits ? Optional.empty() : Optional.of(new Obstacle("it has no " + linkage.id() + " library", null));
    }

    Optional<Obstacle> tooNew(LibraryNeed need, Recipe recipe) {
        Triplet host = services.toolchains().host();
        return recipe.glibc()
                .filter(version -> need.triplet().runsOn(host))
                .flatMap(version -> new Distribution(services.machine()).lacksGlibc(version, host));
    }

    Optional<Obstacle> unaccepted(LibraryNeed need) {
        return Optional.ofNullable(need.portfile().eula())
                .filter(eula -> !settings.acceptLicenses().contains(eula.id()))
                .map(eula -> new Obstacle(
                        "it is under the " + eula.name() + ", which you have not accepted",
                        "read " + eula.url() + " and accept it with -Dnativeports.acceptLicenses=" + eula.id()));
    }

    private Optional<Obstacle> offline(Recipe recipe) {
        if (!transport.offline() || mirrored || recipe.supply().mayWorkOffline()) {
            return Optional.empty();
        }
        return Optional.of(missing(recipe))
                .filter(names -> !names.isEmpty())
                .map(names -> new Obstacle(
                        "Maven is offline, and the cache lacks " + String.join(", ", names), "run once without -o"));
    }

    private List<String> missing(Recipe recipe) {
        return recipe.supply()
                .known()
                .map(files ->
                        downloads.missing(files).stream().map(Download::name).toList())
                .orElse(List.of(recipe.label()));
    }

    void requireNetwork(Recipe recipe) {
        offline(recipe).ifPresent(obstacle -> {
            throw failure(ErrorKind.OFFLINE, "could not get " + recipe.label(), obstacle);
        });
    }

    void requireAcceptance(LibraryNeed need) {
        unaccepted(need).ifPresent(obstacle -> {
            throw failure(ErrorKind.LICENSE_NOT_ACCEPTED, "could not get " + need.name(), obstacle);
        });
    }

    private static PortException failure(ErrorKind kind, String what, Obstacle obstacle) {
        PortException failure = new PortException(kind, what).evidence(obstacle.reason());
        Optional.ofNullable(obstacle.hint()).ifPresent(failure::hint);
        return failure;
    }

    /** Why the files of an entry cannot be had, or cannot be made into a library. */
    Optional<Obstacle> unobtainable(Recipe recipe) {
        return recipe.missingTool()
                .or(() -> offline(recipe))
                .or(() -> mirrored || missing(recipe).isEmpty()
                        ? Optional.empty()
                        : recipe.supply().missingClient());
    }

    void requireTools(Recipe recipe) {
        recipe.missingTool().ifPresent(obstacle -> {
            throw failure(ErrorKind.TOOL_MISSING, "could not install " + recipe.label(), obstacle);
        });
    }
}
