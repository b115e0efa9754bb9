package dev.nativeports.toolchain;

import dev.nativeports.api.PortException;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Asks the machine's compilers, build tools and package clients who they are.
 */
public final class ToolVersions {
    public static final List<String> BUILD_TOOLS = List.of("cmake", "make", "meson", "ninja", "git");
    private static final Duration LIMIT = Duration.ofSeconds(10);

    private final Machine machine;
    private final Commands commands;

    public ToolVersions(Machine machine, Commands commands) {
        this.machine = machine;
        this.commands = commands;
    }

    /** What a program on the PATH says of itself. */
    /** The project's JDK. */
    public String java() {
        return machine.projectJdk().version() + " in " + machine.projectJdk().home();
    }

    public Optional<String> identify(String name) {
        return machine.which(name).map(path -> identify(List.of(path.toString())));
    }

    public String identify(List<String> program) {
        String answer;
        try {
            Commands.Result result =
                    commands.run(Command.of(program).and(List.of("--version")).within(LIMIT));
            String said = (result.out() + "\n" + result.err()).strip();
            String line = said.lines().findFirst().orElse("");
            answer = result.ok() ? line : ("--version exits with " + result.exitCode() + " " + line).strip();
        } catch (PortException e) {
            answer = e.what();
        }
        return String.join(" ", program) + ": " + answer;
    }
}
