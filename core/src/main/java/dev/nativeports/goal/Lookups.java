package dev.nativeports.goal;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortId;
import dev.nativeports.report.LogLines;
import dev.nativeports.report.Report;
import dev.nativeports.select.Pipeline;
import dev.nativeports.store.Trees;
import dev.nativeports.usage.UsageFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code resolve}, {@code plan} and {@code usage} goals. */
public final class Lookups {
    private final Context context;
    private final Pipeline pipeline;

    public Lookups(Context context) {
        this.context = context;
        pipeline = new Pipeline(context);
    }

    public void resolve() {
        reported(() -> pipeline.resolve().ports().forEach(port -> context.log().info(LogLines.resolved(port))));
    }

    public void plan() {
        reported(() ->
                pipeline.plan().forEach(outcome -> LogLines.explained(outcome).forEach(context.log()::info)));
    }

    /** Prints the usage of one port, or of each that the project names. A fallback is installed if need be. */
    public void usage(@Nullable String port) {
        PortGraph graph = pipeline.resolve();
        List<String> known = graph.ports().stream().map(Port::name).toList();
        if (port != null && !known.contains(port)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "the project does not use " + port)
                    .evidence("it uses " + String.join(", ", known))
                    .hint(Nearest.to(port, known)
                            .map(near -> "did you mean " + near + "?")
                            .orElse("ask for it with -Dnativeports.ports=" + port));
        }
        InstalledPorts installed = pipeline.install();
        Map<String, String> files = new UsageFiles(context.services())
                .render(
                        installed.ports(),
                        installed.disabled(),
                        context.settings().outputDir());
        for (String name : port == null
                ? graph.roots().stream().map(PortId::name).distinct().toList()
                : List.of(port)) {
            String page = "usage/" + name + ".md";
            String text = files.get(page);
            if (text != null) {
                Path file = context.settings().outputDir().resolve(page);
                try {
                    Trees.write(file, text);
                } catch (IOException e) {
                    throw PortException.io("write " + file, e);
                }
                context.log().info(file + "\n\n" + text);
            }
        }
    }

    private void reported(Runnable goal) {
        Path outputDir = context.settings().outputDir();
        try {
            goal.run();
        } catch (RuntimeException e) {
            Report.writeFailure(outputDir, pipeline.outcomes(), e);
            throw e;
        }
        Report.of(pipeline.outcomes(), Map.of(), null).write(outputDir);
    }
}
