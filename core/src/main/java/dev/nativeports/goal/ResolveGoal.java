package dev.nativeports.goal;

import dev.nativeports.diagnostic.Log;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.ProjectLibraries;
import dev.nativeports.report.LogLines;
import dev.nativeports.report.Report;
import java.util.Map;

/** The {@code resolve} goal: the versions and features of the ports. */
public record ResolveGoal(ProjectLibraries libraries, BuildFolder folder, Log log) {
    public void run() {
        libraries
                .reportingFailure(folder, libraries::resolve)
                .ports()
                .forEach(port -> log.info(LogLines.resolved(port.port())));
        Report.of(libraries.latest(), Map.of(), null).write(folder.output());
    }
}
