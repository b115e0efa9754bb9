package dev.nativeports.project;

import dev.nativeports.api.Log;
import dev.nativeports.format.json.Json;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.EagerTasks;
import dev.nativeports.report.LogLines;
import dev.nativeports.report.Report;
import dev.nativeports.ship.FileSet;
import dev.nativeports.usage.UsageFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import nativeports.runtime.internal.Descriptor;

/** Runs every step of {@code install} or {@code bind}, and gathers what the project gets. */
public final class BuildSteps {

    private final ProjectTargets targets;
    private final Supplier<DependencyBindings> dependencies;
    private final JarContents jar;
    private final UsageFiles usage;
    private final BuildFolder folder;
    private final Log log;

    public BuildSteps(
            ProjectTargets targets,
            Supplier<DependencyBindings> dependencies,
            JarContents jar,
            UsageFiles usage,
            BuildFolder folder,
            Log log) {
        this.targets = targets;
        this.dependencies = dependencies;
        this.jar = jar;
        this.usage = usage;
        this.folder = folder;
        this.log = log;
    }

    BuildResult run(boolean bind) {
        return targets.reportingFailure(folder, () -> {
            if (!bind) {
                return result(
                        install(Map.of()),
                        Map.of(),
                        new JarContents.Result(FileSet.empty(), FileSet.empty(), Map.of(), List.of()));
            }
            try (DependencyBindings others = dependencies.get()) {
                Map<Triplet, Map<String, Descriptor>> reused = others.reusable(targets.all());
                List<String> lines = install(reused);
                Map<String, String> builds = new TreeMap<>();
                reused.values()
                        .forEach(ports -> ports.forEach((name, descriptor) -> builds.putIfAbsent(
                                name,
                                descriptor
                                        .get("build")
                                        .or(() -> descriptor.get("contentHash"))
                                        .orElse(""))));
                return result(lines, builds, jar.gather(targets, others, reused));
            }
        });
    }

    /** Installs every target's libraries, and gives the lines that it logged. */
    private List<String> install(Map<Triplet, Map<String, Descriptor>> reused) {
        targets.dispenseWith(reused);
        targets.prepare();
        List<String> lines = new ArrayList<>();
        try (EagerTasks eager = new EagerTasks()) {
            targets.all().stream().skip(1).forEach(target -> target.beginInstall(eager));
            for (ProjectLibraries target : targets.all()) {
                target.install();
                Set<String> names =
                        reused.getOrDefault(target.triplet(), Map.of()).keySet();
                target.latest().decisions().stream()
                        .filter(decision -> decision.disabled().isEmpty()
                                || !names.contains(decision.port().name()))
                        .map(decision -> target.label() + LogLines.line(decision))
                        .forEach(line -> {
                            log.info(line);
                            lines.add(line);
                        });
            }
        }
        targets.warnOfDifferentVersions();
        return lines;
    }

    /** {@code reused} has the id of each build that a dependency brings, by port. */
    private BuildResult result(List<String> logged, Map<String, String> reused, JarContents.Result contents) {
        contents.lines().forEach(log::info);
        InstalledPorts installed = targets.first().install();
        Path outputDir = folder.output();
        FileSet output = FileSet.empty();
        usage.render(installed.ports(), installed.disabled(), outputDir)
                .forEach((name, text) -> output.contents().put(name, text.getBytes(StandardCharsets.UTF_8)));
        String report = Json.text(Report.of(targets.latest(), contents.bound(), null));
        output.contents().put(Report.FILE_NAME, report.getBytes(StandardCharsets.UTF_8));
        if (!reused.isEmpty()) {
            output.contents().put(BuildResult.REUSED, (reused + "\n").getBytes(StandardCharsets.UTF_8));
        }
        Stream<String> available = targets.all().stream()
                .flatMap(target -> target.install().ports().stream())
                .map(InstalledPort::name);
        return new BuildResult(
                Stream.concat(logged.stream(), contents.lines().stream()).toList(),
                targets.all().stream()
                        .flatMap(target -> target.warnings().stream())
                        .distinct()
                        .toList(),
                ProjectProperties.of(installed, reused.keySet(), outputDir),
                Stream.concat(available, reused.keySet().stream()).distinct().toList(),
                output,
                contents.sources(),
                contents.classes());
    }
}
