package dev.nativeports.cli;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Names;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;

/** Parses the command line, and ends the process with the command's exit code. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Terminal.colourOnlyOnATerminal();
        int code = run(arguments);
        if (System.out.checkError() && code == ExitCode.OK.number()) {
            System.err.println("error: could not write to standard output");
            code = ExitCode.FAILED.number();
        }
        System.exit(code);
    }

    static int run(String... arguments) {
        CommandLine all = Commands.parser(arguments);
        ParseResult parsed;
        try {
            parsed = all.parseArgs(arguments);
            if (CommandLine.printHelpIfRequested(parsed)) {
                return ExitCode.OK.number();
            }
        } catch (CommandLine.ParameterException e) {
            return refuse(e, List.of(arguments).contains(Commands.JSON));
        }
        ParseResult command = parsed.subcommand();
        if (command == null) {
            all.usage(System.err);
            return ExitCode.USAGE.number();
        }
        if (command.commandSpec().name().equals(Commands.COMPLETION)) {
            System.out.print(AutoComplete.bash(Commands.PROGRAM, Commands.parser()));
            return ExitCode.OK.number();
        }
        return new Command(command).run();
    }

    private static int refuse(CommandLine.ParameterException mistake, boolean json) {
        PortException failure = new PortException(ErrorKind.INVALID_REQUEST, String.valueOf(mistake.getMessage()));
        if (mistake instanceof CommandLine.UnmatchedArgumentException unknown
                && !unknown.getUnmatched().isEmpty()) {
            CommandLine.Model.CommandSpec spec = mistake.getCommandLine().getCommandSpec();
            String word = unknown.getUnmatched().get(0).split("=", 2)[0];
            if (unknown.isUnknownOption() || spec.parent() == null) {
                Nearest.to(
                                Names.kebab(word),
                                unknown.isUnknownOption()
                                        ? spec.optionsMap().keySet()
                                        : spec.subcommands().keySet())
                        .ifPresent(near -> failure.hint("did you mean " + near + "?"));
            } else if (spec.optionsMap().containsKey("--port")) {
                failure.hint("to name a port, write --port " + Names.shellWord(word));
            }
        }
        failure.hint("see " + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help");
        Terminal terminal = new Terminal(
                new CliSyntax(List.of()), json ? Terminal.Output.JSON : Terminal.Output.NONE, false, false);
        terminal.finish(null, List.of(), failure);
        return ExitCode.USAGE.number();
    }
}
