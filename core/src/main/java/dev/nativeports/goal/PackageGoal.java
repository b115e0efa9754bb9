package dev.nativeports.goal;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.packaging.Application;
import dev.nativeports.packaging.PackageSettings;
import dev.nativeports.packaging.Packager;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.ProjectLibraries;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code deb} and {@code rpm} goals. */
public record PackageGoal(
        ProjectLibraries libraries,
        Triplet target,
        Function<PackageSettings, Packager> packagers,
        BuildFolder folder,
        Machine machine,
        Log log) {
    /** Fixed, so that a project which names no time still gets the same bytes from each build. */
    private static final Instant DEFAULT_TIME = Instant.parse("2020-01-01T00:00:00Z");

    /** What the POM leaves open comes from the variables that Debian's own tools read. */
    public PackageSettings settings(
            @Nullable String maintainer,
            @Nullable String revision,
            @Nullable String time,
            @Nullable String installPrefix) {
        return new PackageSettings(maintainer(maintainer), revision, timestamp(time), installPrefix);
    }

    public void run(Packager.Kind kind, PackageSettings settings, @Nullable Application application) {
        List<Path> files =
                packagers.apply(settings).write(kind, libraries.install().ports(), target, application, folder.path());
        files.forEach(file -> log.info("wrote " + file));
        if (files.isEmpty()) {
            log.info(
                    "nothing to package: a port gets packages only when it comes from a fallback, as with -Dnativeports.sources=conda");
        }
    }

    private String maintainer(@Nullable String given) {
        return Optional.ofNullable(given)
                .or(() -> machine.env("DEBEMAIL")
                        .map(address -> address.contains("<")
                                ? address
                                : machine.env("DEBFULLNAME").orElse("Maintainer") + " <" + address + ">"))
                .map(String::strip)
                .orElseGet(() -> {
                    log.warn("the packages name no real maintainer: set nativeports.maintainer");
                    return "Unnamed maintainer <unnamed@example.org>";
                });
    }

    private Instant timestamp(@Nullable String time) {
        // By Maven's convention, one character turns an inherited time off.
        Optional<String> given =
                Optional.ofNullable(time).filter(text -> text.length() > 1).or(() -> machine.env("SOURCE_DATE_EPOCH"));
        try {
            return given.map(text -> text.matches("[0-9]{1,11}")
                            ? Instant.ofEpochSecond(Long.parseLong(text))
                            : OffsetDateTime.parse(text).toInstant())
                    .orElse(DEFAULT_TIME);
        } catch (DateTimeException e) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + given.orElse("") + "' is not a time", e)
                    .hint("set project.build.outputTimestamp to one such as 2024-03-05T06:07:08Z");
        }
    }
}
