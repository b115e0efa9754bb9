package dev.nativeports.goal;

import dev.nativeports.api.Application;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.PackageOptions;
import dev.nativeports.api.PortException;
import dev.nativeports.format.debian.DebianVersion;
import dev.nativeports.format.json.Json;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.packaging.Packager;
import dev.nativeports.packaging.spec.PackageSettings;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.ClassPathAudit;
import dev.nativeports.project.ProjectLibraries;
import dev.nativeports.project.ProjectTargets;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code deb} and {@code rpm} goals. */
public final class PackageGoal {
    /** Fixed, so that a project which names no time still gets the same bytes from each build. */
    private static final Instant DEFAULT_TIME = Instant.parse("2020-01-01T00:00:00Z");

    private final ProjectTargets targets;
    private final boolean namesPorts;
    private final ClassPathAudit audit;
    private final Function<PackageSettings, Packager> packagers;
    private final BuildFolder folder;
    private final Machine machine;
    private final Log log;

    public PackageGoal(
            ProjectTargets targets,
            boolean namesPorts,
            ClassPathAudit audit,
            Function<PackageSettings, Packager> packagers,
            BuildFolder folder,
            Machine machine,
            Log log) {
        this.targets = targets;
        this.namesPorts = namesPorts;
        this.audit = audit;
        this.packagers = packagers;
        this.folder = folder;
        this.machine = machine;
        this.log = log;
    }

    /** What the options leave open comes from the variables that Debian's own tools read. */
    public void run(Packager.Kind kind, PackageOptions options, @Nullable Application application) {
        PackageSettings settings = new PackageSettings(
                maintainer(options.maintainer()),
                options.revision(),
                timestamp(options.timestamp()),
                options.installPrefix(),
                superseded(options.supersedes()));
        List<ProjectLibraries> served = served(kind);
        List<InstalledPorts> installed = namesPorts || application == null
                ? targets.install(served)
                : Collections.nCopies(served.size(), new InstalledPorts(List.of(), List.of(), List.of()));
        for (int i = 0; application != null && i < served.size(); i++) {
            requireFit(application, served.get(i).triplet(), installed.get(i));
        }
        Packager packager = packagers.apply(settings);
        List<Path> files = new ArrayList<>();
        for (int i = 0; i < served.size(); i++) {
            files.addAll(packager.write(
                    kind,
                    installed.get(i).ports(),
                    served.get(i).triplet(),
                    served.size() > 1,
                    application,
                    folder.path()));
        }
        files.forEach(file -> log.info("wrote " + file));
        if (files.isEmpty() && namesPorts) {
            log.info(log.spell(
                    "nothing to package: a port gets packages only when it comes from a fallback, as with ",
                    Hint.option("sources", "conda")));
        }
    }

    /** The jars may be from an earlier run, with other settings. */
    private void requireFit(Application application, Triplet target, InstalledPorts installed) {
        List<Path> jars = new ArrayList<>(application.dependencies());
        if (application.jar() != null) {
            ClassPathAudit.requireCurrent(target, application.jar(), installed.ports());
            jars.add(0, application.jar());
        }
        audit.requireAllowed(target, List.of(), jars);
    }

    /** The targets that the format is for. Of a triplet that is named alone, its files tell. */
    private List<ProjectLibraries> served(Packager.Kind kind) {
        if (!targets.areNamed()) {
            return targets.all();
        }
        List<ProjectLibraries> served = new ArrayList<>();
        List<String> leftOut = new ArrayList<>();
        for (ProjectLibraries target : targets.all()) {
            Triplet triplet = target.triplet();
            if (triplet.isLinux() && !triplet.isMusl()) {
                served.add(target);
            } else {
                leftOut.add(Target.of(triplet).id() + " is left out, because " + Json.id(kind)
                        + " packages are for Linux" + (triplet.isMusl() ? " with glibc" : ""));
            }
        }
        if (served.isEmpty()) {
            throw new PortException(
                            ErrorKind.PACKAGING_FAILED, "none of the targets can have " + Json.id(kind) + " packages")
                    .evidence(leftOut)
                    .hint("add x64-linux or arm64-linux to targets");
        }
        leftOut.forEach(log::info);
        return served;
    }

    private static Map<String, String> superseded(List<String> entries) {
        Map<String, String> versions = new TreeMap<>();
        for (String entry : entries) {
            String[] parts = entry.strip().split("=", 2);
            if (parts.length < 2
                    || parts[0].isEmpty()
                    || DebianVersion.parse(parts[1]).isEmpty()) {
                throw new PortException(
                                ErrorKind.INVALID_REQUEST, "'" + entry + "' is not a port with a package's version")
                        .hint("write it as in ", Hint.option("supersedes", "NAME=1:3.0.7-27.el9"));
            }
            versions.put(parts[0], parts[1]);
        }
        return versions;
    }

    private String maintainer(@Nullable String given) {
        return Optional.ofNullable(given)
                .or(() -> machine.env("DEBEMAIL")
                        .map(address -> address.contains("<")
                                ? address
                                : machine.env("DEBFULLNAME").orElse("Maintainer") + " <" + address + ">"))
                .map(String::strip)
                .orElseGet(() -> {
                    log.warn(log.spell("the packages name no real maintainer: set ", Hint.parameter("maintainer")));
                    return "Unnamed maintainer <unnamed@example.org>";
                });
    }

    private Instant timestamp(@Nullable String time) {
        Optional<String> given = Optional.ofNullable(time).or(() -> machine.env("SOURCE_DATE_EPOCH"));
        try {
            return given.map(text -> text.matches("[0-9]{1,11}")
                            ? Instant.ofEpochSecond(Long.parseLong(text))
                            : OffsetDateTime.parse(text).toInstant())
                    .orElse(DEFAULT_TIME);
        } catch (DateTimeException e) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + given.orElse("") + "' is not a time", e)
                    .hint("set ", Hint.Term.TIMESTAMP_SETTING, " to one such as 2024-03-05T06:07:08Z");
        }
    }
}
