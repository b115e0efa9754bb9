package dev.nativeports.mojo;

import dev.nativeports.api.Application;
import dev.nativeports.api.PackageOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** What the goals that write packages for distributions share. */
public abstract class PackageMojo extends ShippingMojo {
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

    /**
     * For each patched port, a version of the distribution's package that this machine does not know, such as
     * <code>openssl=1:3.0.7-27.el9</code>. The port's packages sort above it.
     */
    @Parameter(property = "nativeports.supersedes")
    private List<String> supersedes = List.of();

    final PackageOptions packageOptions() {
        // By Maven's convention, one character turns an inherited time off.
        String time = outputTimestamp != null && outputTimestamp.length() > 1 ? outputTimestamp : null;
        return new PackageOptions(
                maintainer(),
                revision,
                time,
                installPrefix,
                supersedes.stream().filter(Objects::nonNull).toList());
    }

    final @Nullable Application application(String goal) {
        if (!hasPom()) {
            return null;
        }
        Path archive = ProjectFacts.archive(project());
        Path jar = archive != null && archive.toString().endsWith(".jar") ? archive : null;
        if (jar == null && !role().isPom()) {
            getLog().warn("the project gets no package, because "
                    + (archive != null
                            ? archive.getFileName() + " is no jar"
                            : "it has no jar yet: run mvn package nativeports:" + goal));
        }
        boolean packaged = jar != null || (role().isPom() && role().isApplication());
        return ProjectFacts.of(project(), jar, packaged ? dependencies().classPath() : List.of(), mainClass);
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
