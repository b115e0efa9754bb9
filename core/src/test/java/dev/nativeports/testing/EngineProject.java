package dev.nativeports.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.nativeports.api.AddVersionOptions;
import dev.nativeports.api.Engine;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Options;
import dev.nativeports.api.PortException;
import dev.nativeports.api.PortRequest;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder in which goals are run through the API, as a front end runs them, with a cache of its own. */
public final class EngineProject {
    public final Path folder;
    public final Options.Builder options;
    public final Map<String, String> variables = new HashMap<>();

    private final FolderNetwork network;

    public EngineProject(Path folder, FolderNetwork network) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.network = network;
        options = Options.builder(folder).cache(folder + "-cache").toolchain("system");
    }

    public EngineProject ports(String... requests) {
        options.ports(
                Stream.of(requests).<PortRequest>map(PortRequest.ShortForm::new).toList());
        return this;
    }

    public Path write(String name, String text) throws IOException {
        Trees.write(folder.resolve(name), text);
        return folder.resolve(name);
    }

    public String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    /** Runs a goal, and returns its log without the debug lines. */
    public String run(Consumer<Engine> goal) {
        try (TestHost host = new TestHost(folder)) {
            host.network = network;
            host.environment.putAll(variables);
            try (Engine engine = Engine.open(options.build(), host)) {
                goal.accept(engine);
            }
            return host.log.lines().stream()
                    .filter(line -> !line.startsWith("debug"))
                    .collect(Collectors.joining("\n"));
        }
    }

    /** Runs a goal that must fail, and returns the message. */
    public String fails(ErrorKind kind, Consumer<Engine> goal) {
        PortException failure = catchThrowableOfType(PortException.class, () -> run(goal));
        assertThat(failure).as("the failure").isNotNull();
        assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
        return failure.getMessage();
    }

    /** Records the ports in {@code ports/}. */
    public String record() {
        return run(engine ->
                engine.addVersion(new AddVersionOptions(folder, null, false, true, false, false, null, null)));
    }

    public String git(String... arguments) {
        List<String> command =
                new ArrayList<>(List.of("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"));
        command.addAll(List.of(arguments));
        return new Commands(Machine.real(), new RecordingLog())
                .check(Command.of(command).in(folder), "run git")
                .out()
                .strip();
    }

    public String commit() {
        git("init", "--quiet");
        git("add", "--all");
        git("commit", "--quiet", "--message=change");
        return git("rev-parse", "HEAD");
    }
}
