package dev.nativeports.bind.compile;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.toolchain.CommandLines;
import dev.nativeports.toolchain.CompileFlags;
import dev.nativeports.toolchain.CompilerDependencyLog;
import dev.nativeports.toolchain.Toolchain;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A scratch folder in which the compilers run.
 *
 * @param environment the variables that differ from the machine's
 */
public record CompilerWorkspace(
        Machine machine, Commands commands, Log log, CommandLines lines, Path folder, Map<String, String> environment) {

    private static final int SHOWN_LINES = 20;

    public CompilerWorkspace(Machine machine, Commands commands, Log log, CommandLines lines, Path folder) {
        this(machine, commands, log, lines, folder, Map.of());
    }

    /** The same folder and compilers, with other headers. */
    public CompilerWorkspace with(List<Path> includeDirs, List<String> definitions) {
        return with(includeDirs, definitions, CompileFlags.NONE);
    }

    public CompilerWorkspace with(List<Path> includeDirs, List<String> definitions, CompileFlags flags) {
        CommandLines other = new CommandLines(lines.toolchain(), lines.triplet(), includeDirs, definitions, flags);
        return new CompilerWorkspace(machine, commands, log, other, folder, environment);
    }

    /** Where the files that the compilers read are noted. */
    public CompilerDependencyLog notes() {
        return new CompilerDependencyLog(folder.resolve("read"), lines.toolchain(), lines.triplet(), commands);
    }

    public void write(String name, String text) {
        Io.run("write " + folder.resolve(name), () -> Files.writeString(folder.resolve(name), text));
    }

    public byte[] read(String name) {
        return Io.get("read " + folder.resolve(name), () -> Files.readAllBytes(folder.resolve(name)));
    }

    public Commands.Result run(List<String> line) {
        return commands.run(
                Command.of(line).in(folder).env(environment).env("LC_ALL", "C").within(Toolchain.STEP_LIMIT));
    }

    /** Runs a step that must succeed. {@code purpose} completes "could not …". */
    public Commands.Result check(List<String> line, String purpose) {
        Commands.Result result = run(line);
        if (!result.ok()) {
            throw failure(line, result, purpose);
        }
        return result;
    }

    /** A compiler's first messages are the ones that matter. */
    public PortException failure(List<String> line, Commands.Result result, String purpose) {
        String messages = lines.toolchain().messages(result);
        return new PortException(ErrorKind.BINDINGS_FAILED, "could not " + purpose)
                .evidence(String.join(" ", line) + " exited with " + result.exitCode())
                .evidence(messages.lines().limit(SHOWN_LINES).toList());
    }
}
