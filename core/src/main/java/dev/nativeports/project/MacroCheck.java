package dev.nativeports.project;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.IncludeGraph;
import dev.nativeports.library.BuildMacros;
import dev.nativeports.library.BuildMacros.Undecided;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.process.Machine;
import dev.nativeports.toolchain.CompileFlags;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds where a port's bindings may not have the macros that its library was built with. */
final class MacroCheck {
    private MacroCheck() {}

    /** Gives the warnings, or fails if a type is sure to be in doubt. */
    static List<Message> run(InstalledPort port, Machine machine) {
        BindingsSpec spec = port.need().portfile().bindings();
        if (spec == null || port.installation() == null) {
            return List.of();
        }
        Library library = port.library();
        BuildMacros built = BuildMacros.of(library.prefix(), machine::text);
        Map<String, String> given = new HashMap<>();
        Stream.concat(library.definitions().stream(), spec.definitions().stream())
                .forEach(definition -> given.put(CompileFlags.macroName(definition), definition));

        List<Message> warnings = new ArrayList<>();
        for (String definition : built.definitions()) {
            String bound = given.getOrDefault(CompileFlags.macroName(definition), definition);
            if (!CompileFlags.withValue(bound).equals(CompileFlags.withValue(definition))) {
                warnings.add(
                        Message.of(
                                port.name() + " was built with " + definition + ", but is bound with " + bound
                                        + ", so its types may differ from their bindings; remove that definition, or give it to the build too"));
            }
        }
        for (Undecided macro : built.undecided()) {
            String name = CompileFlags.macroName(macro.definition());
            if (!given.containsKey(name) && !library.compileFlags().contains("-U" + name)) {
                Set<Path> read = headersRead(library, spec, machine);
                macro.headers().stream()
                        .filter(header ->
                                read.contains(HeaderFiles.real(library.prefix().resolve(header))))
                        .findFirst()
                        .ifPresent(header -> warnings.add(warning(port.name(), macro, header)));
            }
        }
        return warnings;
    }

    private static Set<Path> headersRead(Library library, BindingsSpec spec, Machine machine) {
        IncludeGraph graph = new IncludeGraph(machine::text, library.includeDirs(), spec.bindsCpp());
        List<Path> headers = new ArrayList<>(List.of(HeaderFiles.real(library.header())));
        headers.addAll(graph.files(spec.headers()));
        headers.addAll(graph.files(spec.cppHeaders()));
        return graph.reach(headers);
    }

    private static Message warning(String port, Undecided macro, String header) {
        String name = CompileFlags.macroName(macro.definition());
        List<String> files = macro.files();
        Message define = Message.of("bind with it by ", Hint.field("definitions", macro.definition()));
        String evidence = switch (macro.cause()) {
            case DISAGREEMENT ->
                files.get(0) + " was compiled with " + macro.definition() + ", and "
                        + (files.get(0).equals(files.get(1)) ? "once more without" : files.get(1) + " was not");
            case PRIVATE ->
                "the library was compiled with it, and its name says that it is for that alone, but it changes a type";
            case UNINSTALLED ->
                "the library was compiled with it, and the header then includes " + String.join(", ", files)
                        + ", which the build does not install";
        };
        Message fix = switch (macro.cause()) {
            case DISAGREEMENT -> Message.of("give all of the library's sources the same definition, or ", define);
            case PRIVATE -> Message.of("if users need it too, ", define);
            case UNINSTALLED -> Message.of("install that too");
        };
        String without =
                "if the bindings are right without it, put -U" + name + " in the portfile's probe.compileFlags";
        if (macro.fatal()) {
            throw new PortException(
                            ErrorKind.BINDINGS_FAILED,
                            "the types in " + header + " of " + port + " depend on " + name
                                    + ", whose value is in doubt")
                    .evidence(evidence)
                    .hint(fix)
                    .hint(without);
        }
        return Message.of(
                port + " is bound without " + name + ", which " + header
                        + " depends on, so its types may differ from their bindings: " + evidence + "; ",
                fix,
                "; " + without);
    }
}
