package dev.nativeports.cli;

import dev.nativeports.api.Goal;
import dev.nativeports.api.Names;
import dev.nativeports.api.Parameter;
import dev.nativeports.api.Release;
import java.io.File;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The commands and their options, from the engine's table of goals. */
final class Commands {
    static final String PROGRAM = "nativeports";
    static final String JAR = "jar";
    static final String RUN = "run";
    static final String COMPLETION = "completion";
    static final String JSON = "--json";

    private Commands() {}

    /** Only a command that the arguments name gets its options, which shortens the start. With no arguments, all do. */
    static CommandLine parser(String... arguments) {
        Predicate<String> wanted =
                name -> arguments.length == 0 || List.of(arguments).contains(name);
        CommandSpec top = command(PROGRAM, "Finds or installs C libraries, and generates their Java bindings.")
                .version(PROGRAM + " " + Release.version());
        top.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Prints the version.")
                .build());
        Map<String, String> codes = new LinkedHashMap<>();
        Stream.of(ExitCode.values()).forEach(code -> codes.put(" " + code.number(), code.meaning()));
        top.usageMessage()
                .exitCodeListHeading("%nExit codes:%n")
                .exitCodeList(codes)
                .commandListHeading("%nCommands:%n");

        CommandSpec run = command(RUN, "Runs a Java file against ports.");
        CommandSpec jar = command(JAR, "Writes a jar of bindings, and one of their sources.");
        top.addSubcommand(RUN, wanted.test(RUN) ? forRun(run) : run);
        top.addSubcommand(JAR, wanted.test(JAR) ? forJar(jar) : jar);
        for (Goal goal :
                Stream.of(Goal.values()).sorted(Comparator.comparing(Goal::id)).toList()) {
            CommandSpec command = command(goal.id(), goal.summary());
            top.addSubcommand(goal.id(), wanted.test(goal.id()) ? forGoal(command, goal) : command);
        }
        top.addSubcommand(
                COMPLETION,
                command(COMPLETION, "Prints a script that completes commands and options in bash and zsh."));
        top.addSubcommand("help", new CommandLine(new CommandLine.HelpCommand()));

        // What starts with @ or stands in quotes is the user's text.
        CommandLine parser = new CommandLine(top).setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
        run.parser().stopAtPositional(true);
        return parser;
    }

    static String option(Parameter parameter) {
        return "--" + Names.kebab(parameter.id());
    }

    private static CommandSpec command(String name, String summary) {
        CommandSpec command = CommandSpec.create().name(name);
        command.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Shows this help.")
                .build());
        command.usageMessage()
                .description(summary)
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .width(100)
                .longOptionsMaxWidth(34)
                .parameterListHeading("%n")
                .optionListHeading("%nOptions:%n")
                .footerHeading("%nExamples:%n")
                .footer(Examples.of(name).stream().map(line -> "  " + line).toArray(String[]::new));
        return command;
    }

    private static CommandSpec forRun(CommandSpec command) {
        command.addPositional(PositionalParamSpec.builder()
                .index("0")
                .required(true)
                .paramLabel("FILE")
                .type(File.class)
                .description("The Java file. Others that it uses are found by its package.")
                .build());
        command.addPositional(PositionalParamSpec.builder()
                .index("1..*")
                .arity("0..*")
                .paramLabel("ARGUMENT")
                .type(List.class)
                .auxiliaryTypes(String.class)
                .description("The program's arguments.")
                .build());
        command.addOption(repeated("PATH", "Jars and folders that the program needs too.", "--class-path"));
        command.addOption(repeated("OPTION", "An option for the program's JVM, as in -J-Xmx2g.", "-J", "--jvm-option"));
        return withShared(command, false);
    }

    private static CommandSpec forJar(CommandSpec command) {
        command.addOption(OptionSpec.builder("--output")
                .paramLabel("FILE")
                .type(File.class)
                .required(true)
                .description("The jar to write.")
                .build());
        command.addOption(option(Parameter.CLASSIFIERS, option(Parameter.CLASSIFIERS)));
        return withShared(command, false);
    }

    private static CommandSpec forGoal(CommandSpec command, Goal goal) {
        for (Parameter parameter : goal.parameters()) {
            // With no project, no application is packaged.
            if (parameter != Parameter.MAIN_CLASS) {
                command.addOption(option(parameter, option(parameter)));
            }
        }
        if (goal == Goal.SEARCH || goal == Goal.INSPECT) {
            command.addPositional(PositionalParamSpec.builder()
                    .arity(goal == Goal.SEARCH ? "0..*" : "0..1")
                    .index(goal == Goal.SEARCH ? "0..*" : "0")
                    .paramLabel(goal.parameters().get(0).label())
                    .type(List.class)
                    .auxiliaryTypes(String.class)
                    .description("The same as " + option(goal.parameters().get(0)) + ".")
                    .build());
        }
        command.addOption(OptionSpec.builder("--build-directory")
                .paramLabel("FOLDER")
                .type(File.class)
                .description("Where output goes. Default: target.")
                .build());
        return withShared(command, goal.parameters().contains(Parameter.PORT));
    }

    private static CommandSpec withShared(CommandSpec command, boolean hasOwnPort) {
        for (Parameter parameter : Parameter.SHARED) {
            command.addOption(
                    parameter == Parameter.PORTS && !hasOwnPort
                            ? option(parameter, "--port", "--ports")
                            : option(parameter, option(parameter)));
        }
        command.addOption(OptionSpec.builder("-C", "--directory")
                .paramLabel("FOLDER")
                .type(File.class)
                .description("Acts as if started in this folder.")
                .build());
        command.addOption(OptionSpec.builder("-s", "--settings")
                .paramLabel("FILE")
                .type(File.class)
                .description("Maven's settings, for servers, mirrors and proxies. Default: ~/.m2/settings.xml.")
                .build());
        command.addOption(flag("Downloads nothing.", "-o", "--offline"));
        if (!command.name().equals(RUN)) {
            command.addOption(flag("Prints one JSON object, and nothing else, on standard output.", JSON));
        }
        command.addOption(flag("Prints only results, warnings and errors.", "-q", "--quiet"));
        command.addOption(flag("Prints each step.", "-v", "--verbose"));
        return command;
    }

    private static OptionSpec option(Parameter parameter, String... names) {
        String description = parameter.description().replace("%", "%%");
        if (parameter.kind() == Parameter.Kind.SWITCH) {
            return OptionSpec.builder(names)
                    .type(boolean.class)
                    .description(description)
                    .build();
        }
        return repeated(parameter.label(), description, names);
    }

    private static OptionSpec repeated(String label, String description, String... names) {
        return OptionSpec.builder(names)
                .paramLabel(label)
                .arity("1")
                .type(List.class)
                .auxiliaryTypes(String.class)
                .description(description)
                .build();
    }

    private static OptionSpec flag(String description, String... names) {
        return OptionSpec.builder(names)
                .type(boolean.class)
                .description(description)
                .build();
    }
}
