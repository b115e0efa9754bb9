package dev.nativeports.goal;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.platform.Target;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortId;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.ProjectLibraries;
import dev.nativeports.project.ProjectTargets;
import dev.nativeports.store.Trees;
import dev.nativeports.usage.UsageFiles;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code usage} goal. A fallback is installed if need be. */
public final class UsageGoal {

    private final ProjectTargets targets;
    private final UsageFiles usage;
    private final BuildFolder folder;
    private final Log log;

    public UsageGoal(ProjectTargets targets, UsageFiles usage, BuildFolder folder, Log log) {
        this.targets = targets;
        this.usage = usage;
        this.folder = folder;
        this.log = log;
    }

    /** Prints the usage of one port, or of each that the project names. */
    public void run(@Nullable String port) {
        ProjectLibraries libraries = targets.first();
        PortGraph graph = libraries.resolve();
        List<String> known = graph.ports().stream().map(ResolvedPort::name).toList();
        if (port != null && !known.contains(port)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "the project does not use " + port)
                    .evidence("it uses " + String.join(", ", known))
                    .hint(Nearest.hint(port, known)
                            .map(Message::of)
                            .orElse(Message.of("ask for it with ", Hint.option("ports", port))));
        }
        InstalledPorts installed = targets.install(List.of(libraries)).get(0);
        if (targets.all().size() > 1) {
            log.info("these pages are for " + Target.of(libraries.triplet()).id()
                    + ", as native builds are; the other targets get none");
        }
        Map<String, String> files = usage.render(installed.ports(), installed.disabled(), folder.output());
        for (String name : port == null
                ? graph.roots().stream().map(PortId::name).distinct().toList()
                : List.of(port)) {
            String page = "usage/" + name + ".md";
            String text = files.get(page);
            if (text != null) {
                Trees.save(folder.output().resolve(page), text);
                log.info(folder.output().resolve(page) + "\n\n" + text);
            }
        }
    }
}
