package dev.nativeports.goal;

import dev.nativeports.diagnostic.Log;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.ProjectLibraries;
import dev.nativeports.report.LogLines;
import dev.nativeports.report.Report;
import dev.nativeports.select.Plan;
import java.util.Map;

/** The {@code plan} goal: what each port would use, and why not the copies before it. */
public record PlanGoal(ProjectLibraries libraries, BuildFolder folder, Log log) {
    public void run() {
        Plan plan = libraries.reportingFailure(folder, libraries::plan);
        plan.decisions().forEach(decision -> LogLines.explained(decision).forEach(log::info));
        Report.of(plan, Map.of(), null).write(folder.output());
    }
}
