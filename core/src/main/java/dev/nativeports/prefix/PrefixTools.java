package dev.nativeports.prefix;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.DynamicStrings;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Tool;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.process.Machine;
import dev.nativeports.ship.PortableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Puts a port's tools into a prefix, with the files that they open and the install's libraries that those load. */
final class PrefixTools {

    private final InstalledPort port;
    private final BinaryCopies copies;
    private final Machine machine;
    private final Log log;

    PrefixTools(InstalledPort port, BinaryCopies copies, Machine machine, Log log) {
        this.port = port;
        this.copies = copies;
        this.machine = machine;
        this.log = log;
    }

    /** Returns the tools as they lie in the prefix. */
    List<Tool> add() throws IOException {
        List<Tool> added = new ArrayList<>();
        List<String> left = new ArrayList<>();
        for (Tool tool : port.library().tools()) {
            Path top = tool.program().resolveSibling("..").normalize();
            if (port.installation() == null && top.equals(machine.systemPath("/usr"))) {
                left.add(tool.name());
                continue;
            }
            Map<String, Path> files =
                    PortableFiles.matching(machine, top, tool.spec().needs());
            String path = "bin/" + tool.name() + (tool.program().toString().endsWith(".exe") ? ".exe" : "");
            files.put(path, tool.program());
            for (Map.Entry<String, Path> file : files.entrySet()) {
                copies.file(port, BinaryCopies.flat(file.getKey()), file.getValue());
                addLibrariesOf(file.getValue());
            }
            added.add(new Tool(tool.name(), PrefixBuildFiles.root(path), List.of(), tool.spec()));
        }
        if (!left.isEmpty()) {
            log.warn(log.spell(
                    port.name() + " is the distribution's, whose programs cannot be moved, so "
                            + String.join(", ", left)
                            + " are left out; a fallback's can be, as with ",
                    Hint.option("sources", "conda")));
        }
        return added;
    }

    /** A plugin may ask for a library that the install lacks, and then is one that its program does without. */
    private void addLibrariesOf(Path file) throws IOException {
        for (String name :
                DynamicStrings.describe(file.toRealPath()).map(Binary::needed).orElse(List.of())) {
            Path library = port.library().mainFile().resolveSibling(name);
            if (Files.isRegularFile(library)
                    && !RuntimeLibraries.isOnEveryMachine(name, port.need().triplet())
                    && !copies.prefix().libraries().contains(name)) {
                copies.library(port, name, library);
                addLibrariesOf(library);
            }
        }
    }
}
