package dev.nativeports.goal;

import dev.nativeports.api.Log;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.platform.Target;
import dev.nativeports.prefix.ExportFolder;
import dev.nativeports.prefix.FileTree;
import dev.nativeports.prefix.Prefix;
import dev.nativeports.prefix.PrefixBuilder;
import dev.nativeports.prefix.StagingFolder;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.ProjectTargets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code export} goal. */
public final class ExportGoal {

    private final ProjectTargets targets;
    private final PrefixBuilder prefixes;
    private final BuildFolder build;
    private final Log log;

    public ExportGoal(ProjectTargets targets, PrefixBuilder prefixes, BuildFolder build, Log log) {
        this.targets = targets;
        this.prefixes = prefixes;
        this.build = build;
        this.log = log;
    }

    /** With no folder named, it writes one in the build's. Each of several targets gets a subfolder. */
    public void run(@Nullable Path named) {
        Path folder = Objects.requireNonNullElse(named, build.path().resolve("nativeports-prefix"));
        ExportFolder export = new ExportFolder(folder);
        Io.run("export to " + folder, () -> {
            export.requireOwn();
            List<InstalledPorts> installed = targets.install(targets.all());
            try (StagingFolder staging = StagingFolder.in(build.path())) {
                FileTree all = new FileTree();
                List<String> lines = new ArrayList<>();
                for (int i = 0; i < installed.size(); i++) {
                    String below = installed.size() == 1
                            ? ""
                            : Target.of(targets.all().get(i).triplet()).id() + "/";
                    Prefix prefix = prefixes.movable(installed.get(i).ports(), staging);
                    all.add(below, prefix.runtime());
                    all.add(below, prefix.development());
                    List<String> names =
                            prefix.ports().stream().map(InstalledPort::name).toList();
                    lines.add("exported " + (names.isEmpty() ? "no port" : String.join(", ", names)) + " to "
                            + folder.resolve(below));
                }
                export.write(all);
                lines.forEach(log::info);
            }
        });
    }
}
