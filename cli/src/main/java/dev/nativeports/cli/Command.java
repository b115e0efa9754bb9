package dev.nativeports.cli;

import dev.nativeports.api.Arguments;
import dev.nativeports.api.BuildSession;
import dev.nativeports.api.Engine;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.GarbageLimit;
import dev.nativeports.api.Goal;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Invocation;
import dev.nativeports.api.Options;
import dev.nativeports.api.Parameter;
import dev.nativeports.api.PortException;
import dev.nativeports.api.RepositoryAccess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** One run of a command that needs the engine. */
final class Command {
    private final ParseResult line;
    private final String name;

    /** For {@code run} and {@code jar} it is {@code bind}. */
    private final Goal goal;

    private final Path folder;
    private final Terminal terminal;
    private final List<Path> written = new ArrayList<>();
    private @Nullable String document;

    Command(ParseResult line) {
        this.line = line;
        this.name = line.commandSpec().name();
        this.goal = Stream.of(Goal.values())
                .filter(known -> known.id().equals(name))
                .findFirst()
                .orElse(Goal.BIND);
        this.folder = line.matchedOptionValue("--directory", new File(""))
                .toPath()
                .toAbsolutePath()
                .normalize();
        this.terminal = new Terminal(
                new CliSyntax(values("--ports")),
                isOn(Commands.JSON)
                        ? Terminal.Output.JSON
                        : goal.prints() ? Terminal.Output.TEXT : Terminal.Output.NONE,
                isOn("--quiet"),
                isOn("--verbose"));
    }

    int run() {
        BuildSession session = new BuildSession(Instant.now());
        // Ctrl-C ends the compilers and package managers too.
        Runtime.getRuntime().addShutdownHook(new Thread(session::close));
        PortException failure;
        try {
            int code = run(session);
            terminal.finish(document, written, null);
            return code;
        } catch (PortException e) {
            failure = e;
        } catch (RuntimeException e) {
            failure = new PortException(ErrorKind.INTERNAL, "a fault in nativeports", e)
                    .evidence(e.toString())
                    .hint("run it again with ", Hint.Term.DEBUG_SWITCH, ", and report what that prints");
        }
        terminal.finish(document, written, failure);
        return ExitCode.of(failure.kind()).number();
    }

    private int run(BuildSession session) {
        if (!Files.isDirectory(folder)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "there is no folder " + folder)
                    .hint("check --directory");
        }
        JavaProgram program = name.equals(Commands.RUN) ? program() : null;
        Arguments arguments = arguments();
        Options.Builder options = arguments.options(folder).portsForOneRun(true);
        file("--build-directory").ifPresent(options::buildDirectory);
        List<Path> classPath;
        try (Engine engine = Engine.open(options.build(), new CliHost(terminal, folder, session, access()))) {
            if (program == null) {
                reporting(engine, () -> runGoal(engine, arguments, options.build()));
                return ExitCode.OK.number();
            }
            classPath = GarbageLimit.during(engine::classPath);
        }
        terminal.clearProgress();
        return program.run(classPath, values("--jvm-option"), line.matchedPositionalValue(1, List.of()), session);
    }

    private void runGoal(Engine engine, Arguments arguments, Options options) {
        if (name.equals(Commands.JAR)) {
            written.addAll(GarbageLimit.during(
                    () -> engine.jar(file("--output").orElseThrow(), arguments.isOn(Parameter.CLASSIFIERS))));
        } else if (goal == Goal.BIND) {
            Path classes = options.buildDirectory().resolve("classes");
            written.addAll(List.of(
                    classes, GarbageLimit.during(() -> engine.bind(classes)).generatedSources()));
            written.forEach(output -> terminal.info("wrote " + output));
        } else {
            document = new Invocation(goal, arguments, null, null, arguments.isOn(Parameter.LOCKED))
                    .run(engine, terminal)
                    .orElse(null);
        }
    }

    /** The report is the result in JSON, after a failure too. One from an earlier run is not. */
    private void reporting(Engine engine, Runnable work) {
        if (!goal.writesReport() || !isOn(Commands.JSON)) {
            work.run();
            return;
        }
        try {
            work.run();
            document = report(engine);
        } catch (PortException e) {
            if (engine.report().toFile().lastModified()
                    >= ProcessHandle.current()
                            .info()
                            .startInstant()
                            .orElse(Instant.MAX)
                            .toEpochMilli()) {
                document = report(engine);
            }
            throw e;
        }
    }

    private static String report(Engine engine) {
        try {
            return Files.readString(engine.report());
        } catch (IOException e) {
            throw PortException.io("read " + engine.report(), e);
        }
    }

    private Arguments arguments() {
        Arguments arguments = new Arguments();
        for (Parameter parameter : Parameter.values()) {
            OptionSpec option = line.commandSpec().findOption(Commands.option(parameter));
            // --port is mostly another name for --ports.
            if (option == null || parameter == Parameter.PORT || !line.hasMatchedOption(option)) {
                continue;
            }
            if (parameter.kind() == Parameter.Kind.SWITCH) {
                arguments.parse(parameter, String.valueOf(option.<Boolean>getValue()));
            } else {
                option.<List<String>>getValue().forEach(text -> arguments.parse(parameter, text));
            }
        }
        List<String> words = name.equals(Commands.RUN) ? List.of() : line.matchedPositionalValue(0, List.of());
        if (!words.isEmpty()) {
            arguments.parse(goal.parameters().get(0), String.join(" ", words));
        }
        List<String> ports = goal.parameters().contains(Parameter.PORT) ? values("--port") : List.of();
        // Where nothing else names the project's ports, those that lock and usage are given are all of them.
        if (goal.needsRequests() && !arguments.hasRequests() && !Files.exists(folder.resolve("vcpkg.json"))) {
            return arguments.add(Parameter.PORTS, ports);
        }
        return arguments.parse(Parameter.PORT, String.join(",", ports));
    }

    private JavaProgram program() {
        Path source = folder.resolve(
                        line.matchedPositionalValue(0, new File("")).toPath())
                .normalize();
        return new JavaProgram(source, values("--class-path"), folder);
    }

    private RepositoryAccess access() {
        Path settings = file("--settings").orElse(null);
        if (settings != null && !Files.isRegularFile(settings)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "there is no file " + settings).hint("check --settings");
        }
        return new RepositoryAccess.FromSettings(isOn("--offline"), settings, System.getenv());
    }

    private boolean isOn(String option) {
        return line.matchedOptionValue(option, false);
    }

    private List<String> values(String option) {
        return line.matchedOptionValue(option, List.of());
    }

    private Optional<Path> file(String option) {
        return line.hasMatchedOption(option)
                ? Optional.of(folder.resolve(
                                line.matchedOptionValue(option, new File("")).toPath())
                        .normalize())
                : Optional.empty();
    }
}
