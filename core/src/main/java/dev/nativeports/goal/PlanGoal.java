package dev.nativeports.goal;

import dev.nativeports.api.Log;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.ProjectTargets;
import dev.nativeports.report.Report;
import java.util.List;
import java.util.Map;

/** The {@code plan} goal: what each port would use, and why not the copies before it. */
public final class PlanGoal {

    private final ProjectTargets targets;
    private final BuildFolder folder;
    private final Log log;

    public PlanGoal(ProjectTargets targets, BuildFolder folder, Log log) {
        this.targets = targets;
        this.folder = folder;
        this.log = log;
    }

    public void run() {
        List<String> lines = targets.reportingFailure(folder, targets::explainPlans);
        targets.latest().missingClients().forEach(warning -> log.warn(log.spell(warning)));
        lines.forEach(log::info);
        Report.of(targets.latest(), Map.of(), null).write(folder.output());
    }
}
