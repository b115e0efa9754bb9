package dev.nativeports.project;

import dev.nativeports.bind.Binder;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.format.json.Json;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.port.PortId;
import dev.nativeports.report.LogLines;
import dev.nativeports.report.Report;
import dev.nativeports.ship.Bundler;
import dev.nativeports.ship.FileSet;
import dev.nativeports.store.Trees;
import dev.nativeports.usage.UsageFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs every step of {@code install} or {@code bind}, and gathers what the project gets. */
public record BuildSteps(
        ProjectLibraries libraries, Binder binder, Bundler bundler, UsageFiles usage, BuildFolder folder, Log log) {

    BuildResult run(boolean bind) {
        return libraries.reportingFailure(folder, () -> assemble(bind));
    }

    private BuildResult assemble(boolean bind) {
        InstalledPorts installed = libraries.install();
        List<String> lines =
                libraries.latest().decisions().stream().map(LogLines::line).toList();
        lines.forEach(log::info);

        FileSet sources = noFiles();
        FileSet classes = noFiles();
        Map<PortId, Report.Bound> bound = new HashMap<>();
        if (bind) {
            Map<String, Bindings> bindings = binder.bind(installed.ports());

            for (InstalledPort port : installed.ports()) {
                Bindings made = bindings.get(port.name());
                if (made != null) {
                    addTree(made.sources(), sources);
                    addTree(made.classes(), classes);
                    List<String> floors = bundler.symbolFloors(port, made);
                    bound.put(
                            port.need().port().id(),
                            new Report.Bound(made.className(), made.functions(), made.skipped(), floors));
                }
            }
            add(bundler.sources(), sources);
            add(bundler.payload(installed.ports(), bindings, installed.disabled()), classes);
        }

        Path outputDir = folder.output();
        FileSet output = noFiles();
        usage.render(installed.ports(), installed.disabled(), outputDir)
                .forEach((name, text) -> output.contents().put(name, text.getBytes(StandardCharsets.UTF_8)));
        String report = Json.text(Report.of(libraries.latest(), bound, null));
        output.contents().put(Report.FILE_NAME, report.getBytes(StandardCharsets.UTF_8));
        return new BuildResult(
                lines,
                libraries.warnings(),
                ProjectProperties.of(installed, outputDir),
                installed.ports().stream().map(InstalledPort::name).toList(),
                output,
                sources,
                classes);
    }

    private static FileSet noFiles() {
        return new FileSet(new TreeMap<>(), new TreeMap<>());
    }

    private static void add(FileSet from, FileSet to) {
        to.files().putAll(from.files());
        to.contents().putAll(from.contents());
    }

    private static void addTree(Path root, FileSet set) {
        Io.get("list " + root, () -> Trees.files(root))
                .forEach(file -> set.files().put(Trees.relative(root, file), file));
    }
}
