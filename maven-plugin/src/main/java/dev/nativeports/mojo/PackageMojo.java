package dev.nativeports.mojo;

import dev.nativeports.api.Application;
import dev.nativeports.api.PackageOptions;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** What the goals that write packages for distributions share. */
public abstract class PackageMojo extends ProjectMojo {
    /**
     * The packages' maintainer, as <code>Name &lt;address&gt;</code>. The default is the POM's first developer with an
     * address, or else DEBFULLNAME and DEBEMAIL.
     */
    @Parameter(property = "nativeports.maintainer")
    private @Nullable String maintainer;

    /** The packages' revision, which rpm calls the release. The default is 1, or for a port its port version plus 1. */
    @Parameter(property = "nativeports.revision")
    private @Nullable String revision;

    /** The class that the launcher in <code>bin</code> starts. The default is the one in the jar's manifest. */
    @Parameter(property = "nativeports.mainClass")
    private @Nullable String mainClass;

    /** The time of every file, in ISO 8601 or as seconds since 1970. The default is SOURCE_DATE_EPOCH, or else 2020. */
    @Parameter(property = "project.build.outputTimestamp")
    private @Nullable String outputTimestamp;

    /**
     * A folder such as <code>/opt/acme</code> that everything is installed below, in packages named after the project, so
     * that they replace none of the distribution's.
     */
    @Parameter(property = "nativeports.installPrefix")
    private @Nullable String installPrefix;

    final PackageOptions packageOptions() {
        // By Maven's convention, one character turns an inherited time off.
        String time = outputTimestamp != null && outputTimestamp.length() > 1 ? outputTimestamp : null;
        return new PackageOptions(maintainer(), revision, time, installPrefix);
    }

    final @Nullable Application application(String goal) {
        Application application = hasPom() ? ProjectFacts.of(project(), mainClass) : null;
        if (application != null
                && application.jar() == null
                && !project().getPackaging().equals("pom")) {
            getLog().warn("the project gets no package, because it has no jar yet: run mvn package nativeports:"
                    + goal);
        }
        return application;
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
