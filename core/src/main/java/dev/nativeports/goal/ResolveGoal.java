package dev.nativeports.goal;

import dev.nativeports.diagnostic.Log;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.ProjectLibraries;
import dev.nativeports.project.ProjectTargets;
import dev.nativeports.report.LogLines;
import dev.nativeports.report.Report;
import java.util.Map;

/** The {@code resolve} goal: the versions and features of the ports. */
public record ResolveGoal(ProjectTargets targets, BuildFolder folder, Log log) {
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
