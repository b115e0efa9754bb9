package dev.nativeports.project;

import dev.nativeports.bind.Binder;
import dev.nativeports.bind.Bindings;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.goal.Context;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.port.PortId;
import dev.nativeports.report.LogLines;
import dev.nativeports.report.Report;
import dev.nativeports.select.Pipeline;
import dev.nativeports.ship.Bundler;
import dev.nativeports.ship.FileSet;
import dev.nativeports.store.Trees;
import dev.nativeports.usage.UsageFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs every step of {@code install} or {@code bind}, and gathers what the project gets. */
final class BuildSteps {
    private final Context context;
    private final Pipeline pipeline;

    BuildSteps(Context context) {
        this.context = context;
        pipeline = new Pipeline(context);
    }

    BuildResult run(boolean bind) {
        try {
            return assemble(bind);
        } catch (RuntimeException e) {
            Report.writeFailure(context.settings().outputDir(), pipeline.outcomes(), e);
            throw e;
        }
    }

    private BuildResult assemble(boolean bind) {
        InstalledPorts installed = pipeline.install();
        List<String> lines = pipeline.outcomes().stream().map(LogLines::line).toList();
        lines.forEach(context.log()::info);

        FileSet sources = emptyPayload();
        FileSet classes = emptyPayload();
        Map<PortId, Report.Bound> bound = new HashMap<>();
        if (bind) {
            Map<String, Bindings> bindings = new Binder(context.services()).bind(installed.ports());
            Bundler bundler = new Bundler(context.services(), context.settings());
            for (InstalledPort port : installed.ports()) {
                Bindings made = bindings.get(port.name());
                if (made != null) {
                    addTree(made.sources(), sources);
                    addTree(made.classes(), classes);
                    bound.put(
                            port.need().port().id(),
                            new Report.Bound(
                                    made.className(),
                                    made.functions(),
                                    made.skipped(),
                                    bundler.symbolFloors(port, made)));
                }
            }
            add(bundler.sources(), sources);
            add(bundler.payload(installed.ports(), bindings, installed.disabled()), classes);
        }

        Path outputDir = context.settings().outputDir();
        FileSet output = emptyPayload();
        new UsageFiles(context.services())
                .render(installed.ports(), installed.disabled(), outputDir)
                .forEach((name, text) -> output.contents().put(name, text.getBytes(StandardCharsets.UTF_8)));
        output.contents()
                .put(
                        Report.FILE_NAME,
                        Json.text(Report.of(pipeline.outcomes(), bound, null)).getBytes(StandardCharsets.UTF_8));
        return new BuildResult(
                lines,
                pipeline.warnings(),
                ProjectProperties.of(installed, outputDir),
                installed.ports().stream().map(InstalledPort::name).toList(),
                output,
                sources,
                classes);
    }

    private static FileSet emptyPayload() {
        return new FileSet(new TreeMap<>(), new TreeMap<>());
    }

    private static void add(FileSet from, FileSet to) {
        to.files().putAll(from.files());
        to.contents().putAll(from.contents());
    }

    private static void addTree(Path root, FileSet payload) {
        files(root).forEach(file -> payload.files().put(Trees.relative(root, file), file));
    }

    private static List<Path> files(Path folder) {
        try {
            return Trees.files(folder);
        } catch (IOException e) {
            throw PortException.io("list " + folder, e);
        }
    }
}
