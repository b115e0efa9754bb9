package dev.nativeports.usage;

import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Tool;
import dev.nativeports.port.portfile.ProbeSpec;
import dev.nativeports.port.portfile.ToolSpec;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** The CMake variables and targets for a port's tools. */
record CmakeTools(InstalledPort port, NativeNames names, Path outputDir) {
    String text() {
        StringBuilder text = new StringBuilder();
        for (Tool tool : port.library().tools()) {
            String path = CmakeText.quote(path(tool));
            String suffix = "_" + NativeNames.upper(tool.name()) + "_EXECUTABLE ";
            names.packages().forEach(name -> text.append("set(" + name + suffix + path + ")\n"));
            tool.spec().cmakeVariables().forEach(name -> text.append("set(" + name + " " + path + ")\n"));
        }
        new TreeMap<>(port.need().portfile().probe().tools()).forEach((name, spec) -> {
            if (spec.compiler() != null) {
                text.append(compiler(name, spec.compiler()));
            }
        });
        return text.toString();
    }

    /** The variables that CMake must have before {@code project()}, with their values. */
    Map<String, String> compilers() {
        Map<String, String> variables = new LinkedHashMap<>();
        for (Tool tool : port.library().tools()) {
            Optional.ofNullable(tool.spec().compiler())
                    .ifPresent(compiler -> variables.put(compiler.cmakeVariable(), path(tool)));
        }
        return variables;
    }

    private String compiler(String tool, ToolSpec.Compiler compiler) {
        ProbeSpec probe = port.need().portfile().probe();
        String program = compilers().getOrDefault(compiler.cmakeVariable(), "");
        String advice = program.isEmpty()
                ? "That install has no " + tool
                        + probe.featureWith(tool)
                                .map(feature -> ": ask for " + port.name() + "[" + feature + "].")
                                .orElse(".")
                : "Configure an empty build folder with the preset nativeports, or after reading " + UsageFiles.SCRIPT
                        + ", or with " + compiler.cmakeVariable() + " set to " + program;
        return "_nativeports_compiler(" + compiler.language() + " " + port.name() + " "
                + CmakeText.quote(Objects.requireNonNullElse(port.library().version(), "")) + " "
                + CmakeText.quote(program) + "\n  " + CmakeText.quote(advice) + ")\n";
    }

    private String path(Tool tool) {
        return CmakeText.path(tool.command(outputDir));
    }
}
