package dev.nativeports.goal;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.prefix.ExportFolder;
import dev.nativeports.prefix.FileTree;
import dev.nativeports.prefix.Prefix;
import dev.nativeports.prefix.PrefixBuilder;
import dev.nativeports.prefix.Staging;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.ProjectLibraries;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code export} goal. */
public record ExportGoal(ProjectLibraries libraries, PrefixBuilder prefixes, BuildFolder build, Log log) {
    /** With no folder named, it writes one in the build's. */
    public void run(@Nullable Path named) {
        Path folder = Objects.requireNonNullElse(named, build.path().resolve("nativeports-prefix"));
        ExportFolder export = new ExportFolder(folder);
        Io.run("export to " + folder, () -> {
            export.requireOwn();
            List<InstalledPort> ports = libraries.install().ports();
            try (Staging staging = Staging.in(build.path())) {
                Prefix prefix = prefixes.movable(ports, staging);
                FileTree all = new FileTree();
                all.add("", prefix.runtime());
                all.add("", prefix.development());
                export.write(all);
                List<String> names =
                        prefix.ports().stream().map(InstalledPort::name).toList();
                log.info("exported " + (names.isEmpty() ? "no port" : String.join(", ", names)) + " to " + folder);
            }
        });
    }
}
