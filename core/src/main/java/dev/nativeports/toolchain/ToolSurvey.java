package dev.nativeports.toolchain;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Asks the machine's compilers, build tools and package clients who they are.
 *
 * @param clients the names of the package clients
 */
public record ToolSurvey(Machine machine, Commands commands, Toolchains toolchains, List<String> clients) {
    public static final List<String> BUILD_TOOLS = List.of("cmake", "make", "meson", "ninja", "git");
    private static final Duration LIMIT = Duration.ofSeconds(10);

    /** What a program on the PATH says of itself. */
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
