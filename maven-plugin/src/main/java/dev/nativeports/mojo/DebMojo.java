package dev.nativeports.mojo;

import dev.nativeports.goal.DebGoal;
import dev.nativeports.goal.Wiring;
import dev.nativeports.packaging.Application;
import dev.nativeports.packaging.DebSettings;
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
public final class DebMojo extends ProjectMojo {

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
    protected void run(Wiring wiring) {
        DebGoal goal = wiring.deb();
        DebSettings settings = goal.settings(maintainer(), revision, outputTimestamp);
        Application application = hasPom() ? ProjectFacts.of(project(), mainClass) : null;
        if (application != null
                && application.jar() == null
                && !project().getPackaging().equals("pom")) {
            log().warn("the project gets no package, because it has no jar yet: run mvn package nativeports:deb");
        }
        goal.run(settings, application);
    }

    private @Nullable String maintainer() {
        return maintainer != null
                ? maintainer
                : project().getDevelopers().stream()
                        .filter(developer -> developer.getName() != null && developer.getEmail() != null)
                        .map(developer -> developer.getName() + " <" + developer.getEmail() + ">")
                        .findFirst()
                        .orElse(null);
    }
}
