package dev.nativeports.goal;

import dev.nativeports.api.Log;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.ProjectLibraries;
import dev.nativeports.project.ProjectTargets;
import dev.nativeports.report.LogLines;
import dev.nativeports.report.Report;
import java.util.Map;

/** The {@code resolve} goal: the versions and features of the ports. */
public final class ResolveGoal {

    private final ProjectTargets targets;
    private final BuildFolder folder;
    private final Log log;

    public ResolveGoal(ProjectTargets targets, BuildFolder folder, Log log) {
        this.targets = targets;
        this.folder = folder;
        this.log = log;
    }

    public void run() {
        targets.reportingFailure(
                folder,
                () -> targets.all().stream().map(ProjectLibraries::resolve).toList());
        targets.latest()
                .decisions()
                .forEach(decision -> log.info(LogLines.resolved(decision.port().port())));
        Report.of(targets.latest(), Map.of(), null).write(folder.output());
    }
}
