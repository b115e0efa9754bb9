package dev.nativeports.goal;

import dev.nativeports.api.Application;
import dev.nativeports.api.Log;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.JarContents;
import dev.nativeports.project.ProjectTargets;
import dev.nativeports.sbom.Sbom;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code sbom} goal.
 */
public final class SbomGoal {

    private final ProjectTargets targets;
    private final @Nullable JarContents portable;
    private final BuildFolder folder;
    private final Machine machine;
    private final Commands commands;
    private final Log log;

    /**
     * @param portable the jar, if it carries its libraries
     */
    public SbomGoal(
            ProjectTargets targets,
            @Nullable JarContents portable,
            BuildFolder folder,
            Machine machine,
            Commands commands,
            Log log) {
        this.targets = targets;
        this.portable = portable;
        this.folder = folder;
        this.machine = machine;
        this.commands = commands;
        this.log = log;
    }

    public void run(@Nullable Application application) {
        Path file = folder.path().resolve("nativeports-sbom.cdx.json");
        Trees.save(
                file,
                Sbom.of(
                        machine,
                        commands,
                        targets.install(targets.all()),
                        portable == null ? Map.of() : portable.carried(targets),
                        application));
        log.info("wrote " + file);
    }
}
