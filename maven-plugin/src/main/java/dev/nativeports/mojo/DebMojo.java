package dev.nativeports.mojo;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.goal.Context;
import dev.nativeports.packaging.Application;
import dev.nativeports.packaging.DebSettings;
import dev.nativeports.packaging.DebianPackages;
import dev.nativeports.select.Pipeline;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/**
 * Writes Debian packages to <code>target</code>: a runtime and a -dev package for each port that came from a fallback,
 * and a package of the project's jar with its JNI libraries unpacked.
 */
@Mojo(
        name = "deb",
        defaultPhase = LifecyclePhase.PACKAGE,
        requiresProject = false,
        threadSafe = true,
        requiresDependencyResolution = ResolutionScope.RUNTIME)
public final class DebMojo extends PortsMojo {
    /** Fixed, so that a project which names no time still gets the same bytes from each build. */
    private static final Instant DEFAULT_TIME = Instant.parse("2020-01-01T00:00:00Z");

    /**
     * The packages' maintainer, as <code>Name &lt;address&gt;</code>. The default is the POM's first developer with an
     * address, or else DEBFULLNAME and DEBEMAIL.
     */
    @Parameter(property = "nativeports.maintainer")
    private @Nullable String maintainer;

    /** The Debian revision. The default is 1, or for a port its port version plus 1. */
    @Parameter(property = "nativeports.revision")
    private @Nullable String revision;

    /** The class that the launcher in <code>/usr/bin</code> starts. The default is the one in the jar's manifest. */
    @Parameter(property = "nativeports.mainClass")
    private @Nullable String mainClass;

    /** The time of every file, in ISO 8601 or as seconds since 1970. The default is SOURCE_DATE_EPOCH, or else 2020. */
    @Parameter(property = "project.build.outputTimestamp")
    private @Nullable String outputTimestamp;

    @Override
    protected void run(Context context) {
        DebSettings settings = new DebSettings(maintainer(context), revision, timestamp(context));
        Application application = hasPom() ? ProjectFacts.of(project(), mainClass) : null;
        if (application != null
                && application.jar() == null
                && !project().getPackaging().equals("pom")) {
            context.log()
                    .warn("the project gets no package, because it has no jar yet: run mvn package nativeports:deb");
        }
        List<Path> files = new DebianPackages(context.services(), settings)
                .write(
                        new Pipeline(context).install().ports(),
                        context.settings().triplet(),
                        application,
                        context.settings().buildDir());
        files.forEach(file -> context.log().info("wrote " + file));
        if (files.isEmpty()) {
            context.log()
                    .info(
                            "nothing to package: a port gets packages only when it comes from a fallback, as with -Dnativeports.sources=conda");
        }
    }

    private String maintainer(Context context) {
        return Optional.ofNullable(maintainer)
                .or(() -> project().getDevelopers().stream()
                        .filter(developer -> developer.getName() != null && developer.getEmail() != null)
                        .map(developer -> developer.getName() + " <" + developer.getEmail() + ">")
                        .findFirst())
                .or(() -> context.machine()
                        .env("DEBEMAIL")
                        .map(address -> address.contains("<")
                                ? address
                                : context.machine().env("DEBFULLNAME").orElse("Maintainer") + " <" + address + ">"))
                .map(String::strip)
                .orElseGet(() -> {
                    context.log().warn("the packages name no real maintainer: set nativeports.maintainer");
                    return "Unnamed maintainer <unnamed@example.org>";
                });
    }

    private Instant timestamp(Context context) {
        // By Maven's convention, one character turns an inherited time off.
        Optional<String> given = Optional.ofNullable(outputTimestamp)
                .filter(text -> text.length() > 1)
                .or(() -> context.machine().env("SOURCE_DATE_EPOCH"));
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
