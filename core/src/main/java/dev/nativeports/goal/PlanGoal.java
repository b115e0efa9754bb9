package dev.nativeports.goal;

import dev.nativeports.diagnostic.Log;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.ProjectTargets;
import dev.nativeports.report.Report;
import java.util.Map;

/** The {@code plan} goal: what each port would use, and why not the copies before it. */
public record PlanGoal(ProjectTargets targets, BuildFolder folder, Log log) {
    public void run() {
        targets.reportingFailure(folder, targets::explainPlans).forEach(log::info);
        Report.of(targets.latest(), Map.of(), null).write(folder.output());
    }
}
