package dev.nativeports.bind.compile;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.binary.CoffReferences;
import dev.nativeports.toolchain.CommandLines;
import dev.nativeports.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Windows' linkers look for every symbol before they drop unused code. So a symbol that only such code needs is given a
 * stand-in, which the linker takes if no library has the real one.
 */
final class DeadReferences {
    private static final String SOURCE = "stand-ins.c";
    private static final String SCRIPT = "stand-ins.ld";
    private static final String STAND_IN = "nativeports_missing";
    private static final String DEFINITION = "#include <stdlib.h>\nvoid " + STAND_IN + "(void) { abort(); }\n";

    private DeadReferences() {}

    /** What a link of these objects needs beside them. */
    static List<String> inputsFor(List<Path> objects, CompilerWorkspace workspace) {
        if (!workspace.lines().triplet().isWindows()) {
            return List.of();
        }
        Set<String> symbols = Io.get(
                "read the objects in " + workspace.folder(),
                () -> CoffReferences.onlyOfDeadCode(objects, JniLinker::isEntryPoint));
        if (symbols.isEmpty()) {
            return List.of();
        }
        CommandLines lines = workspace.with(List.of(), List.of()).lines();
        Toolchain toolchain = lines.toolchain();
        boolean gnu = toolchain.flavor() == Toolchain.Flavor.GCC;
        String alias = toolchain.isMsvc()
                ? "#pragma comment(linker, \"/alternatename:%s=%s\")\n"
                : "__asm__(\".section .drectve, \\\"yn\\\"\\n.ascii \\\" /alternatename:%s=%s\\\"\\n.text\");\n";
        workspace.write(SOURCE, DEFINITION + (gnu ? "" : each(alias, symbols)));
        workspace.check(lines.compileC(SOURCE, false), "compile " + SOURCE);
        if (!gnu) {
            return List.of(lines.object(SOURCE));
        }
        workspace.write(SCRIPT, each("PROVIDE(\"%s\" = %s);\n", symbols));
        return List.of(lines.object(SOURCE), SCRIPT);
    }

    private static String each(String format, Set<String> symbols) {
        return symbols.stream()
                .map(symbol -> format.formatted(symbol, STAND_IN))
                .collect(Collectors.joining());
    }
}
